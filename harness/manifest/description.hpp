// What a manifest's author needs to know of a case.
#pragma once

#include "harness/case/registry.hpp"

namespace oclperf {

/// The case's axes; and this workload's buffers, params, tolerances and numbers.
std::string describe_workload(const Workload& workload);

/// A manifest for this workload that needs only its kernel. Throws UsageError if there can be none.
std::string starting_manifest(const Workload& workload);

}  // namespace oclperf
