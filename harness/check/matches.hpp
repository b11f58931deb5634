// A comparator for descriptor matches, by index and distance.
#pragma once

#include <opencv2/core/base.hpp>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "harness/check/comparator.hpp"

namespace oclperf {

/// Lists of matches; they may be grouped in any way, since each names its query.
using Matches = std::vector<std::vector<cv::DMatch>>;

/// Each query has the CPU's matches by `norm`, nearest first, with distances within the relative
/// `tolerance`. Another index is right if that descriptor really lies at the expected distance (a
/// tie). With a `radius`, a match that ties with the radius may be present or absent.
Comparator<Matches> same_matches(Image query, Image train, double tolerance,
                                 std::optional<double> radius = std::nullopt,
                                 int norm = cv::NORM_L2);

}  // namespace oclperf
