// Mean shift, in integers and so exact. It works on a photograph: on noise nothing moves.

#include "cases/cpu/mean_shift.hpp"
#include "cases/common.hpp"
#include "kernels/extras.hpp"

namespace oclperf {
namespace {

Axis spatial_radii() {
  return option("sp", 5).within(0, kernels::MeanShiftParams::largest_sp).edge(5, 2, 9);
}
Axis colour_radii() { return option("sr", 6).within(0, 1000).edge(6, 40); }

kernels::MeanShiftParams params_of(const Test& test) {
  return {test.get<int>("sp"), test.get<int>("sr")};
}

PERFTEST(meanShiftFiltering, family::filters, sizes(), types(CV_8UC4), spatial_radii(),
         colour_radii()) {
  const auto p = params_of(test);
  auto src = test.input(pixels(sample_picture(test.sample("aloeL.jpg"))));
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { cpu_kernels::mean_shift(m[src], m[dst], {}, p); });
  test.native([=](auto& m) { kernels::mean_shift(m[src], m[dst], cv::UMat(), p); });
}

PERFTEST(meanShiftProc, family::filters, sizes(), types(CV_8UC4), spatial_radii(), colour_radii()) {
  const auto p = params_of(test);
  auto src = test.input(pixels(sample_picture(test.sample("aloeL.jpg"))));
  auto dst = test.output(exact());
  auto ends = test.output(exact(), test.shape().with_type(CV_16SC2));
  test.cpu([=](auto& m) { cpu_kernels::mean_shift(m[src], m[dst], m[ends], p); });
  test.native([=](auto& m) { kernels::mean_shift(m[src], m[dst], m[ends], p); });
}

}  // namespace
}  // namespace oclperf
