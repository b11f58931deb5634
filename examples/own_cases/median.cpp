#include <oclperf/perftest.hpp>

namespace oclperf {

PERFTEST(Median, sizes(), types(CV_8UC1, CV_8UC4), axis("ksize", 3, 5)) {
  const int k = test.get<int>("ksize");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact());  // a median is one of its inputs
  test.opencv([=](auto& m) { cv::medianBlur(m[src], m[dst], k); });
}

}  // namespace oclperf
