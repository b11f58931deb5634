// Transforms and products of whole matrices.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// The device takes only sides whose factors are 2, 3 and 5.
Axis dft_sizes() {
  return sizes().edge("1x1", "64x1", "1x60", "2x3", "7x5", "30x18", "64x48", "125x81", "360x200");
}

PERFTEST(dft, family::arithmetic, dft_sizes(), types(CV_32FC2), InPlace{}) {
  test.known(defects::thin_dft, test.size().width == 1);
  // Against the largest term, which is at least sqrt(area): each pass adds a rounding or two.
  unary(test, pixels(-1, 1), relative_to_peak(16 * rounding),
        [](auto& src, auto& dst) { cv::dft(src, dst); });
}

PERFTEST(gemm, family::arithmetic, sizes(), types(CV_32FC1)) {
  const int terms = test.size().width;
  auto a = test.input(pixels(-10, 10));
  auto b = test.input(pixels(-10, 10), test.shape().with_size({terms, terms}));
  auto c = test.input(pixels(-10, 10));
  // A chain of n additions errs by up to sqrt(n) roundings of its largest sums, which reach 100.
  // The equal terms of a pattern all round the same way, which makes that n / 2.
  const auto of_patterns = [=](double peak) {
    return relative_to_peak((4 + terms / 2.0) * rounding, peak * peak + FLT_MIN);
  };
  auto dst =
      test.output(relative_to_peak((4 + std::sqrt(terms)) * rounding, 100).scaled(10, of_patterns));
  test.opencv([=](auto& m) { cv::gemm(m[a], m[b], 1, m[c], 1, m[dst]); });
  test.needs_operations(2.0 * terms);
}

}  // namespace
}  // namespace oclperf
