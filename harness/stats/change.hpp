// Has a time changed? Welch's t on the logarithms of round medians, and Holm's correction.
#pragma once

#include <span>
#include <vector>

namespace oclperf::stats {

/// The round medians of one run, all positive.
struct Series {
  std::vector<double> rounds;
  double step = 0;  ///< the timer's resolution, in the same unit
};

/// The logarithm of new over old, as a Student's t distribution.
struct Change {
  double log_ratio = 0;
  double standard_error = 0;
  double degrees_of_freedom = 0;

  /// The one-sided p-values against a ratio of no more than `factor`, and no less than its inverse.
  [[nodiscard]] double p_above(double factor) const;
  [[nodiscard]] double p_below(double factor) const;

  /// The ratio that the true one stays under with this probability: 0.05 and 0.95 bound 90%.
  [[nodiscard]] double quantile(double probability) const;

  /// The minimum detectable ratio: it gives `p_above(factor) < alpha` with a power of 80%.
  [[nodiscard]] double detectable(double factor, double alpha) const;
};

/// Each side needs two rounds. A side's variance is at least that of rounding to its timer's step.
///
/// Several old runs pool. What their means differ by, beyond their rounds' own noise, is drift: it
/// counts once for the new run, and is averaged over the old ones.
Change welch(std::span<const Series> old_runs, const Series& new_run);

/// Which null hypotheses are rejected, at a family-wise error rate of `alpha`.
std::vector<bool> holm(std::span<const double> p_values, double alpha);

}  // namespace oclperf::stats
