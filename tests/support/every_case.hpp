// The workloads of every case, made small enough for a test to go over them all.
#pragma once

#include <vector>

#include "harness/case/assets.hpp"
#include "harness/case/registry.hpp"

namespace oclperf::test {

/// The workloads of `suite`, at `size`. The detectors and the tracker keep their pictures' sizes.
std::vector<Workload> every_case(Suite suite, const std::string& size);

/// The sample data beside the program, and no --image.
const Assets& sample_assets();

}  // namespace oclperf::test
