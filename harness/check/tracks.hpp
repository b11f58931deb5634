// A comparator for tracked points, by position and status.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "harness/check/comparator.hpp"

namespace oclperf {

/// Where each point went, and whether it was found there.
struct Tracks {
  std::vector<cv::Point2f> points;
  std::vector<uchar> found;
};

/// A track strays if its status is not the CPU's, or if it ends more than `pixels` from the CPU's.
/// At most `share` of the tracks, rounded up, may stray, and none that was found may end at NaN.
Comparator<Tracks> same_tracks(double pixels, double share);

}  // namespace oclperf
