// A comparator for the smallest and largest values of an image, and their places.
#pragma once

#include <opencv2/core/types.hpp>

#include "harness/check/comparator.hpp"

namespace oclperf {

struct Extremes {
  double min = 0;
  double max = 0;
  cv::Point min_at{-1, -1};
  cv::Point max_at{-1, -1};
};

/// The values are exactly the CPU's, and the one-channel `image` holds each at its place.
Comparator<Extremes> same_extremes(Image image);

}  // namespace oclperf
