#include "harness/check/bias.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <utility>

namespace oclperf {

namespace {

/// For each channel of a row: the sum of the errors, and how many they are. A run of equal expected
/// values counts once, with its mean error: a flat area repeats one rounding, and on a gentle slope
/// each end of a run leans its own way. The runs that the row's ends cut short do not count.
void sum_errors(const cv::Mat& actual, const cv::Mat& expected, cv::Vec2d* sums) {
  cv::Mat got;
  cv::Mat wanted;
  actual.convertTo(got, CV_64F);
  expected.convertTo(wanted, CV_64F);
  const double* a = got.ptr<double>();
  const double* e = wanted.ptr<double>();
  const int channels = actual.channels();
  for (int channel = 0; channel < channels; ++channel) {
    cv::Vec2d sum;
    cv::Vec2d run;
    bool whole = false;
    for (int i = channels + channel; i < actual.cols * channels; i += channels) {
      if (e[i] != e[i - channels]) {
        if (std::exchange(whole, true)) sum += cv::Vec2d(run[0] / run[1], 1);
        run = {};
      }
      run += cv::Vec2d(std::clamp(a[i] - e[i], -2.0, 2.0), 1);  // outliers have their own limit
    }
    sums[channel] = sum;
  }
}

}  // namespace

std::string find_bias(const cv::Mat& actual, const cv::Mat& expected) {
  if (actual.depth() >= CV_32F) return {};
  cv::Mat_<cv::Vec2d> sums(actual.rows, actual.channels());
  cv::parallel_for_(cv::Range(0, actual.rows), [&](const cv::Range& range) {
    for (int y = range.start; y < range.end; ++y)
      sum_errors(actual.row(y), expected.row(y), sums[y]);
  });
  for (int channel = 0; channel < actual.channels(); ++channel) {
    const cv::Scalar total = cv::sum(sums.col(channel));
    const double count = total[1];
    // Rounding every tie upwards gives 0.25 in the mean of two pixels. Truncation gives up to 0.5.
    const double bias = total[0] / count;
    const double limit = 0.3 + 2 / std::sqrt(count);
    if (count == 0 || std::abs(bias) <= limit) continue;
    return fmt::format("a bias of {:+.2f} in channel {}, where rounding explains {:.2f}{}", bias,
                       channel, limit, bias < 0 && bias > -0.6 ? ": does it truncate?" : "");
  }
  return {};
}

}  // namespace oclperf
