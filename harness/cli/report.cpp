// `oclperf report`: stored results, in another format. It needs no device.

#include "harness/cli/documents.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"

namespace oclperf::cli {
namespace {

std::string formatted(const std::vector<Results>& runs, const std::string& format,
                      const Flags& flags) {
  if (format == "csv") return reports::format_csv(runs, decimal_of(flags));
  if (format == "md") return reports::format_markdown(runs);
  if (format == "html") return reports::format_html(runs);
  if (format == "junit") return reports::format_junit(runs);
  if (format == "xlsx") return reports::format_workbook(runs);
  if (runs.size() > 1)
    throw UsageError("the format " + format + " holds one run: give it one, or merge them first");
  if (format == "gbench") return reports::format_gbench(runs.front());
  if (runs.front().settings.verify)
    throw UsageError("the format classic needs times, and a --verify run has none");
  return reports::format_classic(runs.front(), decimal_of(flags));
}

}  // namespace

ExitCode report_command(const Registry& registry, const Flags& flags) {
  const std::string format =
      chosen_format(flags, {"console", "csv", "classic", "md", "html", "junit", "gbench", "xlsx"});
  std::vector<Results> runs;
  std::string text;
  for_each_run(registry, flags.inputs, Samples::drop, [&](reports::NamedRun run) {
    if (format == "console")
      text += (text.empty() ? "" : "\n") + console_text(run.results, flags, true, run.name);
    if (run.results.program.empty()) run.results.program = flags.program;
    runs.push_back(std::move(run.results));
  });
  emit(flags.output, format == "console" ? text : formatted(runs, format, flags), format);
  return ExitCode::clean;
}

}  // namespace oclperf::cli
