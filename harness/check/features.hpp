// A comparator for what a detector finds, in any order: corners, keypoints, lines.
#pragma once

#include <opencv2/core/matx.hpp>
#include <vector>

#include "harness/check/comparator.hpp"

namespace oclperf {

struct Feature {
  cv::Vec4f place;                     ///< such as x and y, or a segment's two ends
  std::vector<uchar> descriptor = {};  ///< of bits
};
using Features = std::vector<Feature>;

/// Two features pair off if no number of their places differs by more than `distance`, and their
/// descriptors by no more than a tenth of their bits. At most `share` of the CPU's count, rounded
/// up, may be left over on either side.
Comparator<Features> same_features(double distance, double share);

}  // namespace oclperf
