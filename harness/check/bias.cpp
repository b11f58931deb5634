#include "harness/check/bias.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

namespace oclperf {

std::string find_bias(const cv::Mat& actual, const cv::Mat& expected) {
  if (actual.depth() >= CV_32F) return {};
  const int channels = actual.channels();
  std::vector<double> sums(channels);
  std::vector<double> counts(channels);
  cv::Mat got;
  cv::Mat wanted;
  for (int y = 0; y < actual.rows; ++y) {
    actual.row(y).convertTo(got, CV_64F);
    expected.row(y).convertTo(wanted, CV_64F);
    const double* a = got.ptr<double>();
    const double* e = wanted.ptr<double>();
    for (int i = channels; i < actual.cols * channels; ++i) {
      if (e[i] == e[i - channels]) continue;                     // a flat area repeats one rounding
      sums[i % channels] += std::clamp(a[i] - e[i], -2.0, 2.0);  // outliers have their own limit
      ++counts[i % channels];
    }
  }
  for (int channel = 0; channel < channels; ++channel) {
    // Rounding every tie upwards gives 0.25 in the mean of two pixels. Truncation gives up to 0.5.
    const double bias = sums[channel] / counts[channel];
    const double limit = 0.3 + 2 / std::sqrt(counts[channel]);
    if (counts[channel] == 0 || std::abs(bias) <= limit) continue;
    return fmt::format("a bias of {:+.2f} in channel {}, where rounding explains {:.2f}{}", bias,
                       channel, limit, bias < 0 && bias > -0.6 ? ": does it truncate?" : "");
  }
  return {};
}

}  // namespace oclperf
