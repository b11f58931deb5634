// Transforms and products of whole matrices.

#include "harness/case/perftest.hpp"

namespace oclperf {

PERFTEST(dft, sizes(), types(CV_32FC2)) {
  auto src = test.input(uniform(-1, 1));
  auto dst = test.output(relative(1e-4, std::sqrt(test.size().area())));
  test.opencv([=](auto& m) { cv::dft(m[src], m[dst]); });
}

}  // namespace oclperf
