// Arithmetic on each pixel of one or two images.

#include "harness/case/perftest.hpp"

namespace oclperf {

PERFTEST(Add, sizes(), types(CV_8UC1, CV_32FC1)) {
  auto a = test.input(uniform(0, 150));  // 4% of the sums saturate a byte
  auto b = test.input(uniform(0, 150));
  auto dst = test.output(exact());  // OpenCL rounds a sum correctly
  test.opencv([=](auto& m) { cv::add(m[a], m[b], m[dst]); });
}

}  // namespace oclperf
