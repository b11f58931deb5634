// `oclperf describe`: what a case offers to a manifest. It needs no device.

#include "harness/cli/commands.hpp"
#include "harness/manifest/description.hpp"
#include "harness/run/plan.hpp"

namespace oclperf::cli {

ExitCode describe_command(const Registry& registry, const Flags& flags) {
  const std::string name = registry.at(flags.case_name).name;
  const Plan plan = make_plan(registry, {"full", {name}, {}, flags.settings.selection.overrides});
  print((flags.manifest ? starting_manifest : describe_workload)(plan.front().workload));
  return ExitCode::clean;
}

}  // namespace oclperf::cli
