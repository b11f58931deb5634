// Operations that move, copy or convert pixels without combining them.

#include "harness/case/perftest.hpp"

namespace oclperf {

PERFTEST(Transpose, sizes(), types(CV_8UC1, CV_8UC4)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact(), {{test.size().height, test.size().width}, test.type()});
  test.opencv([=](auto& m) { cv::transpose(m[src], m[dst]); });
}

}  // namespace oclperf
