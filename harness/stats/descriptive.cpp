#include "harness/stats/descriptive.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace oclperf::stats {
namespace {

template <class Function>
std::vector<double> transformed(std::span<const double> samples, Function function) {
  std::vector<double> values(samples.begin(), samples.end());
  for (double& value : values) value = function(value);
  return values;
}

}  // namespace

double median(std::span<const double> samples) {
  std::vector<double> values(samples.begin(), samples.end());
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

double mean(std::span<const double> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double standard_deviation(std::span<const double> samples) {
  if (samples.size() < 2) return 0;
  const double centre = mean(samples);
  const auto squares = transformed(samples, [=](double x) { return (x - centre) * (x - centre); });
  const auto count = static_cast<double>(samples.size());
  return std::sqrt(mean(squares) * count / (count - 1));
}

double geometric_mean(std::span<const double> samples) {
  return std::exp(mean(transformed(samples, [](double x) { return std::log(x); })));
}

double median_standard_error(std::span<const double> samples) {
  // For normal noise, sigma is 1.4826 MAD and the median's error is sqrt(pi / 2) times the mean's.
  constexpr double error_per_deviation = 1.4826 * 1.2533;
  const double centre = median(samples);
  const double deviation =
      median(transformed(samples, [=](double x) { return std::abs(x - centre); }));
  return error_per_deviation * deviation / std::sqrt(static_cast<double>(samples.size()));
}

}  // namespace oclperf::stats
