// The last step of a user's reduction: the host fetches partial results and combines them, within
// the timed call.
#pragma once

#include "harness/manifest/launch_plan.hpp"

namespace oclperf {

/// The call that takes a manifest's `results`; empty if it has none. Throws UsageError if they do
/// not give what the case needs.
DeviceCall plan_host_steps(const Manifest& manifest, const Scope& scope,
                           const Declaration& declaration);

}  // namespace oclperf
