#include "harness/cli/command_table.hpp"

namespace oclperf::cli {
namespace {

void run_flags(CLI::App& app, Flags& flags) {
  app.add_flag("-l,--list")->description("The same as `oclperf list`");
  add_run_flags(app, flags);
  add_decimal_comma(app, flags);
}

void list_flags(CLI::App& app, Flags& flags) {
  app.add_flag("--cases", flags.cases, "A Markdown table of the selected cases instead");
  app.add_flag("--missing-samples", flags.missing_samples,
               "The sample files that they need and lack instead");
  add_run_flags(app, flags);
  add_decimal_comma(app, flags);
}

void devices_flags(CLI::App& app, Flags& flags) {
  app.add_flag("--json", flags.json, "As JSON");
  add_settings(app, flags.settings, {"Device"});
}

void report_flags(CLI::App& app, Flags& flags) {
  add_inputs(app, flags);
  add_document(app, flags, "console, csv, classic, md, html, junit, gbench or xlsx");
  add_details(app, flags);
  add_decimal_comma(app, flags);
}

void compare_flags(CLI::App& app, Flags& flags) {
  add_inputs(app, flags);
  add_settings(app, flags.settings, {"-f,--filter", "--exclude", "--family"});
  add_gate(app, flags);
  app.add_option("--known", flags.settings.known, "Rows that may break without exit 1")
      ->type_name("FILE");
  add_decimal_comma(app, flags);
}

void history_flags(CLI::App& app, Flags& flags) {
  add_inputs(app, flags);
  add_settings(app, flags.settings, {"-f,--filter", "--exclude", "--family"});
  add_document(app, flags, "console, md, csv, json, html or xlsx");
  add_change_flags(app, flags);
  add_decimal_comma(app, flags);
}

void rank_flags(CLI::App& app, Flags& flags) {
  add_inputs(app, flags);
  add_settings(app, flags.settings, {"-f,--filter", "--exclude", "--family"});
  app.add_option("--phase", flags.phases, "The phase to rank by (default: gpu)")
      ->type_name("KEY")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--price", flags.prices, "What the run of that label costs, in any one currency")
      ->type_name("LABEL=N")
      ->allow_extra_args(false)
      ->take_all();
  add_document(app, flags, "console, md, csv, json, html or xlsx");
  app.add_option("--json", flags.json_file, "Also write the ranking as JSON")->type_name("FILE");
  add_decimal_comma(app, flags);
}

void ab_flags(CLI::App& app, Flags& flags) {
  add_side(app, "old", flags.old_side);
  add_side(app, "new", flags.new_side);
  add_gate(app, flags);
  app.add_option("--extra-seconds", flags.extra_seconds,
                 "The time for undecided rows (default: twice the screening's)")
      ->check(between(0, 1e6));
  app.add_flag("--bisect", flags.bisect, "For git bisect run: exit 0 good, 1 bad, 125 cannot tell");
  add_run_flags(app, flags);
  add_decimal_comma(app, flags);
}

void merge_flags(CLI::App& app, Flags& flags) {
  add_out(app, flags);
  app.add_option("--label", flags.label, "A name for the whole (default: the first shard's)");
  app.add_flag("--partial", flags.partial, "Merge even if shards are missing or unfinished");
  add_details(app, flags);
  add_inputs(app, flags);
  add_decimal_comma(app, flags);
}

void tune_flags(CLI::App& app, Flags& flags) {
  app.add_option("-o,--output", flags.output, "The tuning file, made or added to")
      ->type_name("FILE")
      ->required();
  app.add_option("--seconds", flags.seconds_a_row, "The time for the search of one row")
      ->check(between(0, 1e6))
      ->capture_default_str();
  add_run_flags(app, flags);
}

void soak_flags(CLI::App& app, Flags& flags) {
  app.add_option("--fps", flags.pace.fps, "The frames a second")
      ->check(between(0.01, 1e5))
      ->capture_default_str();
  app.add_option("--duration", flags.pace.duration_s, "The time for each row")
      ->check(between(0.01, 1e7))
      ->type_name("SECONDS")
      ->capture_default_str();
  app.add_option("--require", flags.requirements, "Exit 1 unless this holds, such as 'p99<33ms'")
      ->type_name("CONDITION")
      ->allow_extra_args(false)
      ->take_all();
  add_settings(app, flags.settings,
               {"Selection", "Device", "Inputs", "--tuned", "--cpu-threads", "--strict"});
  app.option_defaults()->group("Output");
  add_out(app, flags);
  app.add_option("--label", flags.label, "A name for this run");
  add_decimal_comma(app, flags);
}

void trace_flags(CLI::App& app, Flags& flags) {
  app.add_option("COMMAND", flags.traced_command, "The program and its arguments, after --")
      ->take_all();
  app.add_option("--fail-on", flags.fail_on,
                 "Exit 1 for fallback, hidden_transfer, stall, failed_build, allocates or any")
      ->type_name("FINDING,..")
      ->allow_extra_args(false)
      ->take_all();
  app.add_flag("--preload", flags.preload, "For a program that calls a loader without layers");
  app.add_flag("--time-all", flags.time_all,
               "Time every launch, also in a fast loop; it costs more");
  add_out(app, flags);
  app.add_option("--label", flags.label, "A name for this trace");
  add_decimal_comma(app, flags);
}

void describe_flags(CLI::App& app, Flags& flags) {
  app.add_option("CASE", flags.case_name, "As `oclperf list` spells it")->required();
  app.add_flag("--manifest", flags.manifest, "A manifest to start from instead");
  add_settings(app, flags.settings, {"--size", "--type", "--set"});
}

}  // namespace

std::span<const CommandInfo> command_table() {
  static const CommandInfo table[]{
      {"run", "Measure the selected rows (the default)", run_flags, run_command},
      {"list", "Print the id of each selected row; takes run's flags", list_flags, list_command},
      {"devices", "List the OpenCL devices", devices_flags,
       [](const Registry&, const Flags& flags) { return devices_command(flags); }},
      {"report", "Print stored results, or convert them", report_flags, report_command},
      {"compare", "Has anything broken or slowed? OLD.. NEW", compare_flags, compare_command},
      {"history", "On which nights did rows change? RESULTS..", history_flags, history_command},
      {"rank", "Which card is the fastest? RESULTS..", rank_flags, rank_command},
      {"ab", "Run two drivers or builds in turns, and compare them", ab_flags, ab_command},
      {"merge", "Join the shards of a run into one folder", merge_flags, merge_command},
      {"tune", "Search the parameters of the selected kernels", tune_flags, tune_command},
      {"soak", "Does it hold a frame rate for a long time?", soak_flags, soak_command},
      {"trace", "What does my program do on the device? -- COMMAND..", trace_flags, trace_command},
      {"describe", "Print a case's axes, buffers, params and tolerance", describe_flags,
       describe_command},
  };
  return table;
}

}  // namespace oclperf::cli
