// `oclperf list`: the ids of the selected rows, one a line.

#include "harness/cli/commands.hpp"
#include "harness/run/test_system.hpp"
#include "harness/support/text.hpp"

namespace oclperf::cli {

ExitCode list_command(const Registry& registry, const Flags& flags) {
  print(join(TestSystem(registry, flags.settings).row_ids(), "\n") + '\n');
  return ExitCode::clean;
}

}  // namespace oclperf::cli
