// A user's cases beside the catalogue: a new one, and one with a built-in name.

#include <oclperf/perftest.hpp>

namespace oclperf {

PERFTEST(Darken, sizes(), types(CV_8UC1)) {
  unary(test, uniform(0, 256), exact(),
        [](auto& src, auto& dst) { cv::erode(src, dst, cv::Mat()); });
}

PERFTEST(Add, sizes(), types(CV_8UC1), axis("mine", 1)) {
  binary(test, uniform(0, 100), exact(), [](auto& a, auto& b, auto& dst) { cv::add(a, b, dst); });
}

}  // namespace oclperf
