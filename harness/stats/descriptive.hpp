// Descriptive statistics of a non-empty list of samples.
#pragma once

#include <span>

namespace oclperf::stats {

double median(std::span<const double> samples);
double mean(std::span<const double> samples);

/// The sample standard deviation; 0 for one sample.
double standard_deviation(std::span<const double> samples);

/// Of positive values.
double geometric_mean(std::span<const double> samples);

/// The standard error of the median, estimated from the median absolute deviation so that one
/// stall does not dominate it.
double median_standard_error(std::span<const double> samples);

}  // namespace oclperf::stats
