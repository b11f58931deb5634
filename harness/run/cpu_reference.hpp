// Runs a manifest's reference kernel on the CPU while the worker's own device is another. A process
// holds one driver, so a second worker does that.
#pragma once

#include "harness/case/registry.hpp"
#include "harness/results/json.hpp"
#include "harness/results/settings.hpp"

namespace oclperf {

/// The same cases, with every reference kernel sent to an installed OpenCL driver for the CPU.
Registry with_references_on_cpu(const Registry& registry, const Settings& settings);

/// The second worker's part. Returns what went wrong, or an empty string.
std::string serve_reference(const Workload& workload, const Json& request);

}  // namespace oclperf
