// Non-local means.

#include <opencv2/photo.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Denoise, family::filters, sizes({"320x240", "1280x720"}).edge("32x32", "67x35", "130x66"),
         types(CV_8UC1, CV_8UC3)) {
  auto src = test.input(hills);
  // Weights are in fixed point on both sides. In colour, Lab and back each round by a level, and
  // the way back magnifies that.
  const bool colour = test.shape().channels() > 1;
  auto dst = test.output(colour ? near(1).outliers(0.01, 6) : near(1));
  test.opencv([=](auto& m) {
    colour ? cv::fastNlMeansDenoisingColored(m[src], m[dst], 10, 10)
           : cv::fastNlMeansDenoising(m[src], m[dst], 10);
  });
}

}  // namespace
}  // namespace oclperf
