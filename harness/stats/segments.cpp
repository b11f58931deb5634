#include "harness/stats/segments.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <limits>

namespace oclperf::stats {
namespace {

/// The values themselves, without those that lie within `spacing` of a smaller one.
std::vector<double> candidate_levels(std::span<const double> values, double spacing) {
  std::vector<double> levels(values.begin(), values.end());
  std::ranges::sort(levels);
  std::size_t kept = 0;
  for (const double value : levels) {
    if (kept == 0 || value - levels[kept - 1] >= spacing) levels[kept++] = value;
  }
  levels.resize(kept);
  return levels;
}

/// The cheapest fit of the values so far, among those that end at some level.
struct PartialFit {
  double cost = std::numeric_limits<double>::infinity();
  std::size_t last_begin = 0;
};

}  // namespace

double SegmentCosts::of(double residual) const {
  constexpr double degrees = 4;
  constexpr double scale_per_deviation = 0.83;  // of the t that fits normal noise best
  const double z = residual / (scale_per_deviation * noise);
  return std::min((degrees + 1) * std::log1p(z * z / degrees), outlier);
}

// Viterbi's algorithm, with a state for each candidate level.
std::vector<std::size_t> segment_bounds(std::span<const double> values, const SegmentCosts& costs) {
  static_assert(shortest_segment == 2);
  const std::vector<double> levels = candidate_levels(values, costs.noise / 8);
  std::vector<PartialFit> at_level(levels.size());
  std::vector<double> previous_cost(levels.size());
  std::vector<PartialFit> best(values.size() + 1);  // of the first i values
  best[0].cost = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t k = 0; k < levels.size(); ++k) {
      PartialFit& fit = at_level[k];
      if (i > 0) {
        const double after_cut = best[i - 1].cost + costs.cut + previous_cost[k];
        if (after_cut < fit.cost) fit = {after_cut, i - 1};
      }
      previous_cost[k] = costs.of(values[i] - levels[k]);
      fit.cost += previous_cost[k];
      if (fit.cost < best[i + 1].cost) best[i + 1] = fit;
    }
  }
  std::vector<std::size_t> bounds{values.size()};
  while (bounds.back() > 0) bounds.push_back(best[bounds.back()].last_begin);
  std::ranges::reverse(bounds);
  return bounds;
}

double noise_between_neighbours(std::span<const double> values) {
  if (values.size() < 3) return 0;
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i)
    gaps.push_back(std::abs(values[i] - values[i - 1]));
  std::ranges::sort(gaps);
  const std::size_t kept = gaps.size() - (gaps.size() + 5) / 6;
  double squares = 0;
  for (const double gap : std::span(gaps).first(kept)) squares += gap * gap;

  // The variance of a standard normal that has lost the same share of its tails.
  const boost::math::normal normal;
  const double share = static_cast<double>(kept) / static_cast<double>(gaps.size());
  const double edge = quantile(normal, (1 + share) / 2);
  const double trimmed_variance = 1 - 2 * edge * pdf(normal, edge) / share;
  return std::sqrt(squares / static_cast<double>(kept) / trimmed_variance / 2);
}

}  // namespace oclperf::stats
