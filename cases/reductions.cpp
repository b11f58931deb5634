// Operations that reduce an image to a few numbers.

#include "harness/case/perftest.hpp"

namespace oclperf {

PERFTEST(Sum, sizes(), types(CV_8UC1, CV_32SC1)) {
  auto src = test.input(uniform(0, 256));
  auto sum = test.result<cv::Scalar>(test.shape().depth() < CV_32F ? exact() : relative(1e-5));
  test.opencv([=](auto& m) { m[sum] = cv::sum(m[src]); });
}

}  // namespace oclperf
