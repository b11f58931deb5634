// Finds the steps in many series of nightly times at once.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace oclperf::stats {

/// A step needs two nights on each side.
inline constexpr std::size_t nights_for_a_step = 4;

/// One time a night. Whatever is not a positive, finite number is a night without a time.
using NightlyTimes = std::vector<double>;

/// A move from one level to another, between two nights that both have a time.
struct Shift {
  std::size_t from = 0;
  std::size_t to = 0;
  double before = 0;
  double after = 0;
};

struct StepFit {
  std::vector<Shift> steps;   ///< from the last night at the old level to the first at the new
  std::vector<Shift> drifts;  ///< gradual: from the first night of a level to its last
  /// The last time is off its level. Only the next night can tell a step from an outlier.
  std::optional<Shift> unconfirmed;
  NightlyTimes levels;    ///< for each night with a time, the median between its two steps
  double noise = 0;       ///< the standard deviation from night to night, as a share of the time
  double detectable = 0;  ///< the ratio that would show four times in five, midway; 0 if none would
};

struct StepOptions {
  double threshold = 1.05;  ///< the least ratio that counts, either way
  double alpha = 0.01;      ///< the chance of any false step among all `comparisons`
  /// How many series are searched in all, if more than in this call.
  std::size_t comparisons = 0;
};

/// A fit for each of `family`: series of equal length that measure the same kind of thing, so that
/// they can share what a night does to them all, their usual noise and their rate of outliers.
std::vector<StepFit> find_steps(std::span<const NightlyTimes> family, const StepOptions& options);

}  // namespace oclperf::stats
