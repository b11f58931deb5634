// Measures the most that the open device can do, in well under a second.
#pragma once

#include "harness/device/context.hpp"
#include "harness/results/ceilings.hpp"

namespace oclperf {

/// Each figure is the best of a few tries. Throws if a kernel fails, or gives a wrong result.
Ceilings measure_ceilings(const Context& context);

}  // namespace oclperf
