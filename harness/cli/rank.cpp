// `oclperf rank`: which card? It needs no device.

#include "harness/cli/documents.hpp"
#include "reports/rank/formats.hpp"

namespace oclperf::cli {
namespace {

std::string formatted_ranking(const reports::Ranking& ranking, const std::string& format,
                              const Flags& flags) {
  if (format == "md") return reports::format_markdown(ranking);
  if (format == "csv") return reports::lines_of(ranking, decimal_of(flags)).csv();
  if (format == "json") return reports::format_json(ranking);
  if (format == "html") return reports::format_html(ranking);
  if (format == "xlsx") return reports::format_workbook(ranking);
  return reports::format_console(ranking, paint_for(flags.output));
}

}  // namespace

ExitCode rank_command(const Registry& registry, const Flags& flags) {
  const std::string format = chosen_format(flags, {"console", "md", "csv", "json", "html", "xlsx"});
  reports::RankOptions options{.filters = flags.settings.selection.filters,
                               .excludes = flags.settings.selection.excludes,
                               .prices = flags.prices};
  const std::vector<std::string> phases = reports::parse_phases(flags.phases);
  if (phases.size() > 1)
    throw UsageError("--phase: rank goes by one phase, and shows the others beside it");
  if (!phases.empty()) options.phase = phases.front();

  std::vector<reports::NamedRun> runs;
  for_each_run(registry, flags.inputs, Samples::drop, [&](reports::NamedRun run) {
    keep_families(registry, flags, run.results);
    runs.push_back(std::move(run));
  });
  const reports::Ranking ranking = reports::rank(runs, options);
  if (!flags.json_file.empty()) emit(flags.json_file, reports::format_json(ranking));
  if (flags.json_file != "-" || !flags.output.empty())
    emit(flags.output, formatted_ranking(ranking, format, flags), format);
  return ExitCode::clean;
}

}  // namespace oclperf::cli
