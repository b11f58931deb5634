// A comparator for the likeness of two whole images.
#pragma once

#include "harness/check/comparator.hpp"

namespace oclperf {

/// |1 - normalised cross-correlation| is at most `tolerance`. It is blind to a common scale and to
/// a few wild pixels, so pair it with an elementwise comparator through `both`.
Comparator<cv::Mat> similar(double tolerance);

}  // namespace oclperf
