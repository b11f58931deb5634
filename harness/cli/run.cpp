// `oclperf run`: measures the selected rows, writes the results and prints the table.

#include <fmt/core.h>

#include "harness/cli/documents.hpp"
#include "harness/run/test_system.hpp"
#include "reports/console.hpp"

namespace oclperf::cli {

ExitCode run_command(const Registry& registry, const Flags& flags) {
  const FinishedRun run =
      TestSystem(registry, flags.settings).run({flags.out, flags.label, stderr});
  write_reports(run.folder.path(), run.results, flags);
  print(reports::format_console(run.results, flags.program) +
        fmt::format("Results: {}, {}\n", run.folder.csv().string(), run.folder.json().string()));
  if (run.stopped) throw Failure(*run.stopped);
  return run.exit_code();
}

}  // namespace oclperf::cli
