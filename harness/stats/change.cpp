#include "harness/stats/change.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "harness/stats/descriptive.hpp"

namespace oclperf::stats {
namespace {

namespace policies = boost::math::policies;
/// Long doubles would take five times as long, for digits that no verdict needs.
using StudentsT =
    boost::math::students_t_distribution<double, policies::policy<policies::promote_double<false>>>;

double square(double x) { return x * x; }

double upper_tail(double t, double degrees_of_freedom) {
  return cdf(complement(StudentsT(degrees_of_freedom), t));
}

LogMean pooled_log_mean(std::span<const Series> runs) {
  Series all;
  for (const Series& run : runs) {
    all.rounds.insert(all.rounds.end(), run.rounds.begin(), run.rounds.end());
    all.step = std::max(all.step, run.step);
  }
  return log_mean(all);
}

}  // namespace

LogMean log_mean(const Series& series) {
  std::vector<double> logs(series.rounds.size());
  std::ranges::transform(series.rounds, logs.begin(), [](double x) { return std::log(x); });
  // The last term keeps t finite for identical rounds from a timer that claims no step.
  const double variance =
      std::max({square(standard_deviation(logs)),
                square(std::min(series.step / median(series.rounds), 1e6)) / 12, 1e-24});
  const auto count = static_cast<double>(logs.size());
  return {mean(logs), variance / count, count};
}

Drift drift_of(std::span<const LogMean> runs) {
  if (runs.size() < 2) return {};
  std::vector<double> means;
  std::vector<double> variances;
  for (const LogMean& run : runs) {
    means.push_back(run.mean);
    variances.push_back(run.variance);
  }
  return {std::max(0.0, square(standard_deviation(means)) - mean(variances)),
          static_cast<double>(runs.size() - 1)};
}

double Change::p_above(double factor) const {
  return upper_tail((log_ratio - std::log(factor)) / standard_error, degrees_of_freedom);
}

double Change::p_below(double factor) const {
  return upper_tail((-log_ratio - std::log(factor)) / standard_error, degrees_of_freedom);
}

double Change::quantile(double probability) const {
  const double t = boost::math::quantile(StudentsT(degrees_of_freedom), probability);
  return std::exp(log_ratio + t * standard_error);
}

double Change::detectable(double factor, double alpha) const {
  const StudentsT t(degrees_of_freedom);
  const double margin = boost::math::quantile(complement(t, alpha)) + boost::math::quantile(t, 0.8);
  return factor * std::exp(margin * standard_error);
}

Change welch(std::span<const Series> old_runs, const Series& new_run, const Drift& drift) {
  const LogMean a = pooled_log_mean(old_runs);
  const LogMean b = log_mean(new_run);
  const double drifted = drift.variance * (1 + 1 / static_cast<double>(old_runs.size()));
  const double variance = a.variance + b.variance + drifted;
  // Satterthwaite's degrees of freedom.
  const double spread = square(a.variance) / (a.count - 1) + square(b.variance) / (b.count - 1) +
                        square(drifted) / std::max(drift.degrees_of_freedom, 1.0);
  return {b.mean - a.mean, std::sqrt(variance), square(variance) / spread};
}

Change welch(std::span<const Series> old_runs, const Series& new_run) {
  std::vector<LogMean> means(old_runs.size());
  std::ranges::transform(old_runs, means.begin(), log_mean);
  return welch(old_runs, new_run, drift_of(means));
}

std::vector<bool> holm(std::span<const double> p_values, double alpha) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<bool> rejected(p_values.size(), false);
  auto left = static_cast<double>(p_values.size());
  for (const std::size_t i : order) {
    if (p_values[i] > alpha / left--) break;
    rejected[i] = true;
  }
  return rejected;
}

double margin_of_mean(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  return quantile(StudentsT(count - 1), 0.95) * standard_deviation(samples) / std::sqrt(count);
}

}  // namespace oclperf::stats
