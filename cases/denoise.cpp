// Non-local means.

#include <opencv2/photo.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// Colour is filtered as Lab, where it may be a level off. The way to bytes and back adds another.
Verdict same_in_lab(const cv::Mat& actual, const cv::Mat& expected, const Inputs& /*inputs*/) {
  cv::Mat got;
  cv::Mat wanted;
  cv::cvtColor(actual, got, cv::COLOR_LBGR2Lab);
  cv::cvtColor(expected, wanted, cv::COLOR_LBGR2Lab);
  return near(2)(got, wanted);
}

PERFTEST(Denoise, family::filters, sizes({"320x240", "1280x720"}).edge("32x32", "67x35", "130x66"),
         types(CV_8UC1, CV_8UC3)) {
  auto src = test.input(hills);
  // Weights are in fixed point on both sides, but OpenCV's kernel truncates their quotient.
  test.may_truncate();
  const bool colour = test.shape().channels() > 1;
  auto dst = test.output(colour ? Comparator<cv::Mat>(same_in_lab) : near(1));
  test.opencv([=](auto& m) {
    colour ? cv::fastNlMeansDenoisingColored(m[src], m[dst], 10, 10)
           : cv::fastNlMeansDenoising(m[src], m[dst], 10);
  });
}

}  // namespace
}  // namespace oclperf
