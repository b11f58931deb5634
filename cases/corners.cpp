// Measures of how much each pixel looks like a corner.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// OpenCV scales bytes to 0..1, so floats in that range give results of the same size.
template <class Operation, class Native>
void declare_corners(Test& test, double tolerance, int degree, Operation operation, Native ours) {
  const int block = test.get<int>("blockSize");
  const int k = test.get<int>("ksize");
  const int border = test.get<int>("border");
  mark_row_filter(test);
  auto src = test.input(pixels(0, test.is_float() ? 1 : 256));
  // A result is a difference of products, and so errs as the largest in the image do.
  // They grow as the input to the power `degree`.
  const int power = test.is_float() ? degree : 0;
  const auto rule = [=](double peak) {
    return relative_to_peak(tolerance, std::pow(peak, power) + FLT_MIN);
  };
  auto dst = test.output(scaled(1, rule), test.shape().with_type(CV_32FC1));
  test.opencv([=](auto& m) { operation(m[src], m[dst], block, k, border); });
  test.native([=](auto& m) { ours(m[src], m[dst], block, k, border); });
  test.needs_operations(6.0 * k +
                        20);  // two separable derivatives; three products and running sums
}

PERFTEST(cornerMinEigenVal, family::features, sizes(), types(CV_8UC1, CV_32FC1),
         axis("blockSize", 7).within(-1, 255).edge(2, 7), axis("ksize", 3),
         filter_borders(cv::BORDER_REFLECT), InPlace{}) {
  test.known(defects::native_functions);
  declare_corners(
      test, 8 * rounding, 2, [](auto&&... arguments) { cv::cornerMinEigenVal(arguments...); },
      kernels::cornerMinEigenVal);
}

PERFTEST(cornerHarris, family::features, sizes(), types(CV_8UC1, CV_32FC1),
         axis("blockSize", 5).within(-1, 255), axis("ksize", 7).edge(3, 7), option("k", 0.1),
         filter_borders(cv::BORDER_REFLECT), InPlace{}) {
  const auto k = test.get<double>("k");
  declare_corners(
      test, 32 * rounding, 4,
      [=](auto& src, auto& dst, int block, int ksize, int border) {
        cv::cornerHarris(src, dst, block, ksize, k, border);
      },
      [=](auto& src, auto& dst, int block, int ksize, int border) {
        kernels::cornerHarris(src, dst, block, ksize, k, border);
      });
}

PERFTEST(PreCornerDetect, family::features, sizes(), types(CV_8UC1, CV_32FC1),
         option("ksize", 3).within(1, 7), filter_borders(cv::BORDER_REFLECT_101)) {
  auto src = test.input(pixels(0, 256));
  // Three products of three derivatives, which may cancel. In a flat image those are roundings.
  const auto rule = [unit = test.is_float() ? 1 : 255](double peak) {
    return relative_to_peak(32 * rounding, std::pow(peak / unit, 3));
  };
  auto dst = test.output(scaled(256, rule), test.shape().with_type(CV_32FC1));
  mark_row_filter(test);
  test.opencv([=, k = test.get<int>("ksize"), border = test.get<int>("border")](auto& m) {
    cv::preCornerDetect(m[src], m[dst], k, border);
  });
}

}  // namespace
}  // namespace oclperf
