// Cuts a series into stretches of one level each, in a way that outliers do not disturb.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace oclperf::stats {

/// One value alone is an outlier, however far off it is.
inline constexpr std::size_t shortest_segment = 2;

/// What a fit pays, in units of twice the negative log-likelihood.
struct SegmentCosts {
  double noise = 1;    ///< the standard deviation of a value around its level; positive
  double cut = 0;      ///< for each segment after the first
  double outlier = 0;  ///< the most that one value can cost

  /// For a value this far from its level: Student's t with four degrees of freedom, capped.
  [[nodiscard]] double of(double residual) const;
};

/// Where the segments of the cheapest fit begin, and then the size of `values`, which is not empty.
std::vector<std::size_t> segment_bounds(std::span<const double> values, const SegmentCosts& costs);

/// The standard deviation of the noise, from the differences of neighbours. The largest sixth of
/// those is left out, as steps and outliers. 0 for fewer than three values.
double noise_between_neighbours(std::span<const double> values);

}  // namespace oclperf::stats
