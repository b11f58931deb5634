// `oclperf report`: stored results, in another format. It needs no device.

#include "harness/cli/documents.hpp"
#include "reports/console.hpp"
#include "reports/csv.hpp"

namespace oclperf::cli {

ExitCode report_command(const Registry& registry, const Flags& flags) {
  const std::string format = chosen_format(flags, {"console", "csv"});
  std::vector<Results> runs;
  for (const std::string& path : flags.inputs) {
    for (reports::NamedRun& run : load_runs(registry, path, Samples::drop)) {
      runs.push_back(std::move(run.results));
    }
  }
  std::string text;
  if (format == "csv") {
    text = reports::format_csv(runs, decimal_of(flags));
  } else {
    for (const Results& run : runs) {
      text += (text.empty() ? "" : "\n") + reports::format_console(run, flags.program);
    }
  }
  emit(flags.output, text);
  return ExitCode::clean;
}

}  // namespace oclperf::cli
