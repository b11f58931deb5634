// A plain kernel as the CPU side of a manifest's operation.
#pragma once

#include "harness/manifest/launch_plan.hpp"

namespace oclperf {

/// Runs `reference` on the open device, with outputs that start as zeros. A worker whose device is
/// not the CPU hands the call to one whose is. Throws UsageError.
HostCall call_reference_kernel(const std::shared_ptr<const Manifest>& reference,
                               std::string_view source, const Workload& workload,
                               Declaration declaration);

}  // namespace oclperf
