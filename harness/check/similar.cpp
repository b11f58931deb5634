#include "harness/check/similar.hpp"

#include <fmt/core.h>

#include <cmath>
#include <opencv2/core.hpp>

#include "harness/check/elementwise.hpp"

namespace oclperf {
namespace {

double dissimilarity(const cv::Mat& a, const cv::Mat& b) {
  const double norm_a = cv::norm(a);
  const double norm_b = cv::norm(b);
  if (!std::isfinite(norm_a) || !std::isfinite(norm_b)) return HUGE_VAL;
  if (norm_a == 0 || norm_b == 0) return norm_a == norm_b ? 0 : 1;
  // 1 - a.b / (|a| |b|), by way of |a - b| so that equal images give exactly 0.
  const double gap = norm_a - norm_b;
  return std::abs(cv::norm(a, b, cv::NORM_L2SQR) - gap * gap) / (2 * norm_a * norm_b);
}

}  // namespace

Comparator<cv::Mat> similar(double tolerance) {
  return [tolerance](const cv::Mat& actual, const cv::Mat& expected, const Inputs&) {
    const double error = dissimilarity(actual, expected);
    Verdict verdict{{"similar", error, tolerance}, {}};
    if (error > tolerance) {
      verdict.failure = fmt::format("the correlation is {:.3g} from 1, where {:g} is allowed: {}",
                                    error, tolerance, exact()(actual, expected).failure);
    }
    return verdict;
  };
}

}  // namespace oclperf
