// What a pass is worth: the slowdown that a comparison could have shown.
#pragma once

#include "reports/compare/compare.hpp"

namespace oclperf::reports {

/// Fills in `detectable`, `worst_detectable`, `must_detect_percent` and `too_blunt`.
void rate_sensitivity(const CompareOptions& options, Comparison& comparison);

}  // namespace oclperf::reports
