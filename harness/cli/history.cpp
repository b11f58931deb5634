// `oclperf history`: on which nights did the rows change? It needs no device.

#include "harness/cli/documents.hpp"
#include "reports/history/formats.hpp"

namespace oclperf::cli {
namespace {

std::string formatted_history(const reports::History& history, const std::string& format,
                              const Flags& flags) {
  if (format == "md") return reports::format_markdown(history);
  if (format == "csv") return reports::format_csv(history, decimal_of(flags));
  if (format == "json") return reports::format_json(history);
  if (format == "xlsx") return reports::format_workbook(history);
  if (format == "html") return reports::format_html(history);
  return reports::format_console(history, paint_for(flags.output));
}

}  // namespace

ExitCode history_command(const Registry& registry, const Flags& flags) {
  const std::string format = chosen_format(flags, {"console", "md", "csv", "json", "html", "xlsx"});
  const reports::HistoryOptions options{.threshold_percent = flags.threshold_percent,
                                        .phases = reports::parse_phases(flags.phases),
                                        .filters = flags.settings.selection.filters,
                                        .excludes = flags.settings.selection.excludes,
                                        .allow_mismatch = flags.allow_mismatch};
  reports::Timeline timeline;
  for_each_run(registry, flags.inputs, Samples::drop, [&](reports::NamedRun run) {
    keep_families(registry, flags, run.results);
    timeline.add(std::move(run));
  });
  emit(flags.output, formatted_history(reports::history_of(timeline, options), format, flags),
       format);
  return ExitCode::clean;
}

}  // namespace oclperf::cli
