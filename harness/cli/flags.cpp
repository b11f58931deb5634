#include "harness/cli/flags.hpp"

#include <fmt/core.h>

#include "harness/results/phases.hpp"
#include "harness/results/setting_table.hpp"
#include "harness/support/text.hpp"

namespace oclperf::cli {
namespace {

CLI::Option* add_repeatable(CLI::App& app, const std::string& names, const std::string& help,
                            std::vector<std::string>& list, const std::string& prefix = {}) {
  const auto append = [&list, prefix](const std::vector<std::string>& values) {
    for (const std::string& value : values) list.push_back(prefix + value);
    return true;
  };
  return app.add_option(names, append, help)->take_all();
}

template <class T>
CLI::Option* add_setting(CLI::App& app, T& value, const SettingInfo& info) {
  if constexpr (std::is_same_v<T, bool>) {
    return app.add_flag(info.flag, value, info.help);
  } else if constexpr (std::is_arithmetic_v<T>) {
    CLI::Option* option =
        app.add_option(info.flag, value, info.help)->check(between(info.low, info.high));
    return static_cast<double>(value) >= info.low ? option->capture_default_str() : option;
  } else if constexpr (std::is_same_v<T, std::string>) {
    CLI::Option* option = app.add_option(info.flag, value, info.help)->type_name(info.value_name);
    if (*info.words == 0) return option;
    return option->transform(
        CLI::IsMember(split(info.words, ','), CLI::ignore_case).description(""));
  } else {
    return add_repeatable(app, info.flag, info.help, value, info.prefix)
        ->type_name(info.value_name);
  }
}

CLI::Option* add_percent(CLI::App& app, const std::string& name, double& value, const char* help,
                         double least = 0) {
  const auto without_sign = [](std::string text) {
    if (text.ends_with('%')) text.pop_back();
    return text;
  };
  return app.add_option(name, value, help)
      ->check(between(least, 1e4))
      ->transform(without_sign)
      ->type_name("PERCENT");
}

}  // namespace

CLI::Validator between(double low, double high) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
            return fits ? "" : fmt::format("'{}' is not a number from {} to {}", text, low, high);
          },
          ""};
}

void add_settings(CLI::App& app, Settings& settings,
                  std::initializer_list<std::string_view> which) {
  for_each_setting(settings, [&](auto& value, const SettingInfo& info) {
    const auto names_it = [&](std::string_view each) {
      return each == info.group || each == info.flag;
    };
    if (*info.flag == 0 || std::ranges::none_of(which, names_it)) return;
    add_setting(app, value, info)->group(info.group);
  });
}

void add_run_flags(CLI::App& app, Flags& flags) {
  add_settings(app, flags.settings, {"Selection", "Device", "Inputs", "Sampling"});
  app.option_defaults()->group("Output");
  add_out(app, flags);
  app.add_flag("--resume", flags.resume, "Finish the run in --out, with its own flags");
  app.add_option("--label", flags.label, "A name for this run");
  add_details(app, flags);
  add_settings(app, flags.settings, {"Output"});
}

void add_inputs(CLI::App& app, Flags& flags) {
  app.add_option("RESULTS", flags.inputs, "Result folders, or JSON, CSV or perf XML files")
      ->take_all()
      ->required();
}

void add_out(CLI::App& app, Flags& flags) {
  app.add_option("--out", flags.out, "The result folder (default: a new one under results/)")
      ->type_name("DIR");
}

void add_decimal_comma(CLI::App& app, Flags& flags) {
  app.add_flag("--decimal-comma", flags.decimal_comma, "CSV with 1,5 and ; for spreadsheets")
      ->group("Output");
}

void add_details(CLI::App& app, Flags& flags) {
  app.add_flag("--details", flags.details, "On a terminal, every row in place of one screen")
      ->group("Output");
}

void add_document(CLI::App& app, Flags& flags, const std::string& formats) {
  app.option_defaults()->group("Output");
  app.add_option("--format", flags.format, formats + " (default: by the ending of -o)")
      ->type_name("NAME");
  app.add_option("-o,--output", flags.output, "A file in place of standard output")
      ->type_name("FILE");
}

void add_change_flags(CLI::App& app, Flags& flags) {
  app.option_defaults()->group("Gate");
  add_percent(app, "--threshold", flags.threshold_percent, "The least change that counts")
      ->capture_default_str();
  const std::string usual = join(phase_keys(PhaseInfo::Gates::by_default), ",");
  add_repeatable(app, "--phase", "The phases that gate (default: " + usual + ")", flags.phases)
      ->type_name("KEY,..");
  app.add_flag("--allow-mismatch", flags.allow_mismatch,
               "Compare other devices or incomplete runs");
}

void add_gate(CLI::App& app, Flags& flags) {
  add_document(app, flags, "console, md, csv, json, html, junit or xlsx");
  app.add_option("--json", flags.json_file, "Also write the comparison as JSON")->type_name("FILE");
  add_change_flags(app, flags);
  add_percent(app, "--must-detect", flags.must_detect_percent,
              "Exit 2 if a slowdown of this size could go unseen", 1e-3);
}

void add_side(CLI::App& app, const std::string& name, SideFlags& side) {
  app.option_defaults()->group("Sides");
  app.add_option("--" + name, side.driver, "That side's --driver")->type_name("DRIVER");
  add_repeatable(app, "--" + name + "-env", "A variable for that side", side.variables)
      ->type_name("K=V");
  app.add_option("--" + name + "-exe", side.program, "That side's build of oclperf")
      ->type_name("FILE");
}

}  // namespace oclperf::cli
