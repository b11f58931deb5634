// A comparator for detections, by overlap.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "harness/check/comparator.hpp"

namespace oclperf {

using Boxes = std::vector<cv::Rect>;

/// The boxes pair off with the CPU's, in any order, and in each pair 1 - intersection / union is at
/// most `tolerance`. A box that is missing or extra counts as 1.
Comparator<Boxes> same_boxes(double tolerance);

}  // namespace oclperf
