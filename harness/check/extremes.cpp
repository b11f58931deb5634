#include "harness/check/extremes.hpp"

#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "harness/check/elementwise.hpp"

namespace oclperf {
namespace {

Verdict judge(const char* name, double value, cv::Point at, double expected, const cv::Mat& image) {
  Verdict verdict = exact()(value, expected);
  if (verdict.passed()) {
    const cv::Mat pixel = image(cv::Rect(at, cv::Size(1, 1)) & cv::Rect({}, image.size()));
    verdict = exact()(pixel.empty() ? NAN : cv::sum(pixel)[0], expected);
    if (!verdict.passed())
      verdict.failure = fmt::format("{:g} is not at x={} y={}", value, at.x, at.y);
  } else {
    verdict.failure += fmt::format(", at x={} y={}", at.x, at.y);
  }
  verdict.accuracy.comparator = "extremes";
  if (!verdict.passed()) verdict.failure = fmt::format("the {}: {}", name, verdict.failure);
  return verdict;
}

}  // namespace

Comparator<Extremes> same_extremes(Image image) {
  return [=](const Extremes& actual, const Extremes& expected, const Inputs& inputs) -> Verdict {
    return worse(judge("minimum", actual.min, actual.min_at, expected.min, inputs[image]),
                 judge("maximum", actual.max, actual.max_at, expected.max, inputs[image]));
  };
}

}  // namespace oclperf
