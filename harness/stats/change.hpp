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

/// The mean of the logarithms of a series' rounds.
struct LogMean {
  double mean = 0;
  double variance = 0;  ///< of that mean; at least that of rounding to the timer's step
  double count = 0;
};

LogMean log_mean(const Series& series);

/// What the log means of runs differ by, beyond the noise of their rounds.
struct Drift {
  double variance = 0;
  double degrees_of_freedom = 0;
};

/// As the runs alone tell it, with one degree of freedom fewer than there are runs.
Drift drift_of(std::span<const LogMean> runs);

/// Each side needs two rounds. Several old runs pool. Drift counts once for the new run, and is
/// averaged over the old ones.
Change welch(std::span<const Series> old_runs, const Series& new_run, const Drift& drift);

/// With the drift that the old runs show.
Change welch(std::span<const Series> old_runs, const Series& new_run);

/// Which null hypotheses are rejected, at a family-wise error rate of `alpha`.
std::vector<bool> holm(std::span<const double> p_values, double alpha);

/// Half the width of the 90% interval of the mean of two samples or more.
double margin_of_mean(std::span<const double> samples);

}  // namespace oclperf::stats
