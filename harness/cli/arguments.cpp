#include "harness/cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "harness/run/result_folder.hpp"
#include "harness/run/survey.hpp"

namespace oclperf::cli {
namespace {

/// Unlike CLI::Range it turns NaN away, and says what it wants in plain numbers.
CLI::Validator between(double low, double high) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
            return fits ? "" : fmt::format("'{}' is not a number from {} to {}", text, low, high);
          },
          ""};
}

void add_repeatable(CLI::App& app, const std::string& names, const std::string& value_name,
                    const std::string& help, std::vector<std::string>& list,
                    const std::string& prefix = {}, const char* group = "Selection") {
  const auto append = [&list, prefix](const std::vector<std::string>& values) {
    for (const std::string& value : values) list.push_back(prefix + value);
    return true;
  };
  app.add_option(names, append, help)->type_name(value_name)->take_all()->group(group);
}

void add_filters(CLI::App& app, Selection& selection) {
  add_repeatable(app, "-f,--filter", "REGEX", "Rows whose id matches; a case's name is that case",
                 selection.filters);
  add_repeatable(app, "--exclude", "REGEX", "Leave out rows whose id matches", selection.excludes);
}

void add_values(CLI::App& app, Selection& selection) {
  add_repeatable(app, "--size", "WxH,..", "Replace the sizes", selection.overrides, "size=");
  add_repeatable(app, "--type", "8UC1,..", "Replace the types", selection.overrides, "type=");
  add_repeatable(app, "--set", "AXIS=V,..", "Replace the values of an axis", selection.overrides);
}

void add_selection(CLI::App& app, Settings& settings) {
  add_filters(app, settings.selection);
  app.option_defaults()->group("Selection");
  app.add_option("--suite", settings.selection.suite,
                 "quick (default), full (default with -f) or edge")
      ->type_name("NAME");
  add_values(app, settings.selection);
  add_repeatable(app, "--kernel", "MANIFEST", "Add your own kernel, and select its case",
                 settings.kernels);
  app.add_option("--shard", settings.shard, "The Ith of N even parts of the selection")
      ->type_name("I/N");
}

void add_device(CLI::App& app, Settings& settings) {
  DeviceRequest& target = settings.target;
  app.option_defaults()->group("Device");
  app.add_option("-d,--device", target.device,
                 "An index, part of a name, or gpu (default: the best)")
      ->type_name("WHICH");
  app.add_flag("-c,--cpu_ocl", target.cpu_ocl, "Use a CPU OpenCL device, even beside a GPU");
  app.add_option("--driver", target.driver, "An .icd file, a folder of them, or a library")
      ->type_name("PATH");
  app.add_option("--timeout", settings.timeout_s, "Seconds for one round of one row")
      ->check(between(0.1, 1e6))
      ->capture_default_str();
}

void add_measuring(CLI::App& app, Flags& flags) {
  Settings& settings = flags.settings;
  const auto number = [&](const char* names, auto& value, const char* help, double low,
                          double high) {
    return app.add_option(names, value, help)->check(between(low, high));
  };
  app.option_defaults()->group("Inputs");
  app.add_option("--image", settings.image, "A picture in place of generated images")
      ->type_name("FILE");
  app.add_option("-w,--workdir", settings.workdir, "The folder of sample data")->type_name("DIR");
  number("--seed", settings.seed, "Of the inputs and the order", 0, 1e18)->capture_default_str();

  app.option_defaults()->group("Sampling");
  number("--rounds", settings.rounds, "Passes, each in a fresh process", 1, 1e4)
      ->capture_default_str();
  number("-i,--iters", settings.iters, "A fixed number of samples a phase", 1, 1e6);
  number("--budget", settings.budget_ms, "Milliseconds of sampling a phase", 0.1, 1e6)
      ->capture_default_str();
  number("-m,--warmup", settings.warmup, "The least number of warm-up calls", 0, 1e6)
      ->capture_default_str();
  app.add_flag("--cold", settings.cold, "Empty the data caches before each sample");
  app.add_flag("--cold-compile", settings.cold_compile, "Give every row empty compile caches");
  number("--cpu-threads", settings.cpu_threads, "Threads on the CPU side (default: all)", 1, 4096);
  app.add_flag("--streamed", settings.streamed, "Also time frames with their transfers overlapped");
  app.add_option("--tuned", settings.tuned, "Apply a file of `oclperf tune`")->type_name("FILE");
  app.add_flag("-v,--verify", settings.verify, "Check each row once, and time nothing");

  app.option_defaults()->group("Output");
  app.add_option("--out", flags.out, "The result folder (default: a new one under results/)")
      ->type_name("DIR");
  app.add_flag("--resume", flags.resume, "Finish the run in --out, with its own flags");
  app.add_option("--label", flags.label, "A name for this run");
  app.add_flag("--strict", settings.strict, "Exit 1 for any row that is not ok");
  app.add_option("--known", settings.known, "Failures that give exit 1 only with --strict")
      ->type_name("FILE");
  number("-t,--xtop", settings.xtop, "A speedup above this is a gain", 0, 1e6)
      ->capture_default_str();
  number("-b,--xbottom", settings.xbottom, "A speedup below this is a loss", 0, 1e6)
      ->capture_default_str();
}

void add_document(CLI::App& app, Flags& flags, const std::string& formats) {
  app.option_defaults()->group("Output");
  app.add_option("--format", flags.format, formats + " (default: by the ending of -o)")
      ->type_name("NAME");
  app.add_option("-o,--output", flags.output, "A file in place of standard output")
      ->type_name("FILE");
}

void add_gate(CLI::App& app, Flags& flags) {
  add_document(app, flags, "console, md, csv, json, html or junit");
  app.add_option("--json", flags.json_file, "Also write the comparison as JSON")->type_name("FILE");
  app.option_defaults()->group("Gate");
  const auto without_percent = [](std::string text) {
    if (text.ends_with('%')) text.pop_back();
    return text;
  };
  app.add_option("--threshold", flags.threshold_percent, "The least change that counts")
      ->check(between(0, 1e4))
      ->transform(without_percent)
      ->type_name("PERCENT")
      ->capture_default_str();
  add_repeatable(app, "--phase", "KEY,..", "The phases that gate (default: gpu,kernel,gpu_total)",
                 flags.phases, "", "Gate");
  app.add_flag("--allow-mismatch", flags.allow_mismatch,
               "Compare other devices or incomplete runs");
}

void add_side(CLI::App& app, const std::string& name, SideFlags& side) {
  app.option_defaults()->group("Sides");
  app.add_option("--" + name, side.driver, "That side's --driver")->type_name("DRIVER");
  add_repeatable(app, "--" + name + "-env", "K=V", "A variable for that side", side.variables, "",
                 "Sides");
  app.add_option("--" + name + "-exe", side.program, "That side's build of oclperf")
      ->type_name("FILE");
}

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
  CLI::App& run = *app.add_subcommand("run", "Measure the selected rows (the default)");
  CLI::App& list =
      *app.add_subcommand("list", "Print the id of each selected row; takes run's flags");
  CLI::App& devices = *app.add_subcommand("devices", "List the OpenCL devices");
  CLI::App& report = *app.add_subcommand("report", "Print stored results, or convert them");
  CLI::App& compare = *app.add_subcommand("compare", "Has anything broken or slowed? OLD.. NEW");
  CLI::App& ab = *app.add_subcommand("ab", "Run two drivers or builds in turns, and compare them");
  CLI::App& merge = *app.add_subcommand("merge", "Join the shards of a run into one folder");
  merge.add_option("--out", flags.out, "The result folder (default: a new one under results/)")
      ->type_name("DIR");
  merge.add_option("--label", flags.label, "A name for the whole (default: the first shard's)");
  merge.add_flag("--partial", flags.partial, "Merge even if shards are missing or unfinished");
  for (CLI::App* command : {&report, &compare, &merge}) {
    command->add_option("RESULTS", flags.inputs, "Result folders, or JSON, CSV or perf XML files")
        ->take_all()
        ->required();
  }
  add_document(report, flags, "console, csv, classic, md, html, junit or gbench");
  add_filters(compare, flags.settings.selection);
  add_gate(compare, flags);
  compare.add_option("--known", flags.settings.known, "Rows that may break without exit 1")
      ->type_name("FILE");
  add_side(ab, "old", flags.old_side);
  add_side(ab, "new", flags.new_side);
  add_gate(ab, flags);
  CLI::App& tune = *app.add_subcommand("tune", "Search the parameters of the selected kernels");
  tune.add_option("-o,--output", flags.output, "The tuning file, made or added to")
      ->type_name("FILE")
      ->required();
  tune.add_option("--seconds", flags.seconds_a_row, "The time for the search of one row")
      ->check(between(0, 1e6))
      ->capture_default_str();
  CLI::App& describe =
      *app.add_subcommand("describe", "Print a case's axes, buffers, params and tolerance");
  describe.add_option("CASE", flags.case_name, "As `oclperf list` spells it")->required();
  describe.add_flag("--manifest", flags.manifest, "A manifest to start from instead");
  add_values(describe, flags.settings.selection);
  bool only_list = false;
  run.add_flag("-l,--list", only_list, "The same as `oclperf list`");
  list.add_flag("--cases", flags.cases, "A Markdown table of the selected cases instead");
  list.add_flag("--missing-samples", flags.missing_samples,
                "The sample files that they need and lack instead");
  devices.add_flag("--json", flags.json, "As JSON");
  add_device(devices, flags.settings);
  for (CLI::App* command : {&run, &list, &ab, &tune}) {
    add_selection(*command, flags.settings);
    add_device(*command, flags.settings);
    add_measuring(*command, flags);
  }
  for (CLI::App* command : {&run, &list, &ab, &report, &compare, &merge}) {
    command->add_flag("--decimal-comma", flags.decimal_comma, "CSV with 1,5 and ; for spreadsheets")
        ->group("Output");
  }

  const std::string first = arguments.empty() ? "-" : arguments.front();
  const bool is_general = first == "-h" || first == "--help" || first == "--version";
  if (first.starts_with('-') && !is_general) arguments.insert(arguments.begin(), "run");
  respell_short_flags(ab, arguments);
  std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back
  try {
    app.require_subcommand(0, 1)->parse(arguments);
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
