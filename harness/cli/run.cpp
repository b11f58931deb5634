// `oclperf run`: measures the selected rows, writes the results and prints the table.

#include "harness/cli/documents.hpp"
#include "harness/run/test_system.hpp"

namespace oclperf::cli {

ExitCode run_command(const Registry& registry, const Flags& flags) {
  const FinishedRun run = TestSystem(registry, flags.settings, flags.resume ? flags.out : "")
                              .run({flags.out, flags.label, stderr, flags.resume});
  present(run.folder, run.results, flags);
  if (run.stopped) throw Failure(*run.stopped);
  return run.exit_code();
}

}  // namespace oclperf::cli
