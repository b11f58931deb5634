#include "harness/cli/arguments.hpp"

#include <fmt/core.h>

#include "harness/cli/command_table.hpp"
#include "harness/run/result_folder.hpp"
#include "harness/run/survey.hpp"
#include "harness/support/text.hpp"
#include "harness/support/warning.hpp"

namespace oclperf::cli {
namespace {

/// Spells `-i=5`, as it was typed in 2013, the way CLI11 takes it: `--iters=5`.
void respell_short_flags(const CLI::App& command, std::vector<std::string>& arguments) {
  bool is_value = false;
  for (std::string& argument : arguments) {
    if (std::exchange(is_value, false) || !argument.starts_with('-')) continue;
    const auto equals = argument.find('=');
    const CLI::Option* option = command.get_option_no_throw(argument.substr(0, equals));
    if (option == nullptr) continue;
    if (equals == 2) argument.replace(0, 2, "--" + option->get_lnames().front());
    is_value = equals == std::string::npos && option->get_items_expected_min() > 0;
  }
}

/// `--label --strict` makes a label of the flag.
void warn_of_swallowed_flags(const CLI::App& command, const std::vector<std::string>& arguments) {
  const auto option_of = [&](const std::string& word) {
    return word.starts_with('-') ? command.get_option_no_throw(word.substr(0, word.find('=')))
                                 : nullptr;
  };
  for (std::size_t i = 0; i + 1 < arguments.size(); ++i) {
    const CLI::Option* option = option_of(arguments[i]);
    if (option == nullptr || option->get_items_expected_min() == 0 ||
        arguments[i].find('=') != std::string::npos || option_of(arguments[++i]) == nullptr)
      continue;
    print_warning(fmt::format(
        "{0} has no value, so it takes the flag {1} for one; if that is meant, write {2}={1}",
        arguments[i - 1], arguments[i], option->get_name()));
  }
}

void warn_of_repeats(const CLI::App& command) {
  for (const CLI::Option* option : command.get_options()) {
    const std::vector<std::string>& values = option->results();
    if (option->get_multi_option_policy() != CLI::MultiOptionPolicy::TakeLast ||
        std::ranges::adjacent_find(values, std::not_equal_to()) == values.end())
      continue;
    print_warning(fmt::format("{} is given more than once: only the last value, {}, counts",
                              option->get_name(false, true), shell_word(values.back())));
  }
}

/// `defaults` stand where no flag says otherwise.
Invocation parse_over(const Settings& defaults, std::vector<std::string> arguments) {
  Invocation invocation;
  Flags& flags = invocation.flags;
  flags.settings = defaults;
  flags.program = arguments.at(0);
  arguments.erase(arguments.begin());

  CLI::App app(
      "Times image operations on an OpenCL device against the CPU, and checks the results.",
      "oclperf");
  app.set_version_flag("--version", fmt::format("oclperf {}", version()));
  app.option_defaults()->take_last();
  for (const CommandInfo& command : command_table()) {
    command.add_flags(*app.add_subcommand(command.name, command.help), flags);
  }
  const CLI::App& run = *app.get_subcommand("run");

  const std::string first = arguments.empty() ? "-" : arguments.front();
  const bool is_general = first == "-h" || first == "--help" || first == "--version";
  if (first.starts_with('-') && !is_general) arguments.insert(arguments.begin(), "run");
  std::vector<std::string> traced;  // a program's arguments are none of ours
  if (const auto mark = std::ranges::find(arguments, "--");
      first == "trace" && mark != arguments.end()) {
    traced.assign(mark + 1, arguments.end());
    arguments.erase(mark, arguments.end());
  }
  respell_short_flags(*app.get_subcommand("ab"), arguments);  // it has every short flag
  for (const CommandInfo& command : command_table()) {
    if (!arguments.empty() && arguments.front() == command.name)
      warn_of_swallowed_flags(*app.get_subcommand(command.name), arguments);
  }
  std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back
  try {
    app.require_subcommand(0, 1)->parse(arguments);
    std::ranges::copy(traced, std::back_inserter(flags.traced_command));
    warn_of_repeats(*app.get_subcommands().at(0));
    flags.label = checked_utf8(flags.label, "the label");
    const bool only_list = run.count("--list") > 0 && run.get_option("--list")->as<bool>();
    invocation.command = only_list ? "list" : app.get_subcommands().at(0)->get_name();
  } catch (const CLI::CallForHelp&) {
    invocation.text = is_general ? app.help() + run.help("oclperf") : app.help();
  } catch (const CLI::CallForVersion& request) {
    invocation.text = fmt::format("{}\n", request.what());
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (see oclperf --help)", error.what()));
  }
  return invocation;
}

}  // namespace

Invocation parse_arguments(std::vector<std::string> arguments) {
  Invocation invocation = parse_over({}, arguments);
  const Flags& flags = invocation.flags;
  if (!flags.resume || invocation.command != "run") return invocation;
  std::optional<Settings> stored = ResultFolder::stored_settings(flags.out);
  if (!stored) return invocation;
  if (flags.settings.selection != Selection()) stored->selection = {};
  if (!flags.settings.kernels.empty()) stored->kernels.clear();
  return parse_over(*stored, std::move(arguments));
}

}  // namespace oclperf::cli
