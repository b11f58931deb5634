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
  std::vector<std::size_t> unsteady{};  ///< of a reference: tracks with no one right end, in order
};

/// A track strays if its status is not the CPU's, or if it ends more than `pixels` from the CPU's.
/// At most `share` of the steady tracks, rounded up, may stray, and no track that was found may end
/// at NaN.
Comparator<Tracks> same_tracks(double pixels, double share);

}  // namespace oclperf
