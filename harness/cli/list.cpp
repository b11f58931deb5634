// `oclperf list`: the ids of the selected rows, their cases, or the sample files that they lack.

#include "harness/cli/commands.hpp"
#include "harness/run/case_table.hpp"
#include "harness/run/test_system.hpp"
#include "harness/support/text.hpp"

namespace oclperf::cli {

ExitCode list_command(const Registry& registry, const Flags& flags) {
  const TestSystem system(registry, flags.settings);
  if (flags.cases) {
    print(format_case_table(system.plan()));
    return ExitCode::clean;
  }
  const auto lines = flags.missing_samples ? system.missing_samples() : system.row_ids();
  if (!lines.empty()) print(join(lines, "\n") + '\n');
  return ExitCode::clean;
}

}  // namespace oclperf::cli
