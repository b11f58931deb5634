// Smoothing, and filters with arbitrary weights.

#include "cases/common.hpp"
#include "cases/filter_offers.hpp"

namespace oclperf {
namespace {

PERFTEST(Blur, family::filters, sizes(), types(CV_8UC1, CV_8UC4),
         axis("ksize", 3).within(-1, 1001).edge(3, 4, 5, 9), filter_borders(cv::BORDER_CONSTANT),
         InPlace{}, Also{"ksize=31"}) {
  const int k = test.get<int>("ksize");
  const int border = test.get<int>("border");
  unary(
      test, pixels(0, 256, with_headroom(test, 28 - 2 * std::ilogb(std::max(k, 1)))),
      a_level_or(test, 256 * (4 + k) * rounding),  // floats: a chain of sums
      [=](auto& src, auto& dst) {
        cv::blur(src, dst, {k, k}, {-1, -1}, border);
      },
      [=](auto& src, auto& dst) {
        kernels::blur(src, dst, cv::Size(k, k), cv::Point(-1, -1), border);
      });
  test.known(defects::filter_in_place, test.in_place());
  offer_padded(test, k, border);
  offer_taps(test, [=] { return cv::Mat(k, 1, CV_32F, cv::Scalar(1.0 / k)); });
}

PERFTEST(GaussianBlur, family::filters, sizes(), types(CV_8UC1, CV_8UC4, CV_32FC1, CV_32FC4),
         axis("ksize", 9).within(-1, 1001).edge(3, 5, 9), option("sigma", 0.0).within(-1, 100),
         filter_borders(cv::BORDER_REFLECT_101), InPlace{}) {
  const int k = test.get<int>("ksize");
  const auto sigma = test.get<double>("sigma");
  test.known(defects::gaussian_border,
             k == 5 && test.type() == CV_8UC1 && test.size().width % 4 == 0);
  mark_row_filter(test);
  const int border = test.get<int>("border");
  unary(
      test, pixels(0, 256), a_level_or(test, 256 * 8 * rounding),  // floats: two chains of sums
      [=](auto& src, auto& dst) {
        cv::GaussianBlur(src, dst, {k, k}, sigma, sigma, border);
      },
      [=](auto& src, auto& dst) {
        kernels::GaussianBlur(src, dst, cv::Size(k, k), sigma, sigma, border);
      });
  // Without a ksize, OpenCV takes three sigmas each way for bytes, and four for the rest.
  const int side =
      k > 0 ? k : cvRound(sigma * (CV_MAT_DEPTH(test.type()) == CV_8U ? 6 : 8) + 1) | 1;
  offer_padded(test, side, border);
  offer_taps(test, [=] { return cv::getGaussianKernel(side, sigma, CV_32F); });
  test.needs_operations(3.0 * k);  // two passes of k sums and, by symmetry, half as many products
}

/// They sum to 1. Their signs are mixed, so that even a large filter leaves noise rough.
cv::Mat random_weights(int k) {
  cv::Mat weights(k, k, CV_32FC1);
  cv::RNG(k).fill(weights, cv::RNG::UNIFORM, -1.0 / k, 1.0 / k);
  return weights + (1 - cv::sum(weights)[0]) / (k * k);
}

PERFTEST(filter2D, family::filters, sizes(), types(CV_8UC1, CV_8UC4),
         axis("ksize", 3, 7, 15).within(1, 255).edge(3, 4, 7, 15), option("delta", 0.0).edge(0, 10),
         filter_borders(cv::BORDER_REFLECT_101), InPlace{}) {
  const cv::Mat weights = test.param("kernel", random_weights(test.get<int>("ksize")));
  const auto delta = test.get<double>("delta");
  const int border = test.get<int>("border");
  unary(
      test, pixels(0, 256), a_level_or(test, 256 * (8 + weights.cols) * rounding),  // as in Blur
      [=](auto& src, auto& dst) {
        cv::filter2D(src, dst, -1, weights, {-1, -1}, delta, border);
      },
      [=](auto& src, auto& dst) {
        kernels::filter2D(src, dst, -1, weights, cv::Point(-1, -1), delta, border);
      });
  test.known(defects::filter_in_place, test.in_place());
  offer_padded(test, weights.cols, border);
  test.needs_operations(2.0 * static_cast<double>(weights.total()));
}

PERFTEST(MedianBlur, family::filters, sizes(), types(CV_8UC1, CV_8UC4, CV_32FC1),
         axis("ksize", 3, 5).within(1, 255)) {
  const int k = test.get<int>("ksize");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact());
  test.opencv([=](auto& m) { cv::medianBlur(m[src], m[dst], k); });
  if (test.shape().depth() == CV_8U)
    test.native([=](auto& m) { kernels::medianBlur(m[src], m[dst], k); });
}

PERFTEST(SqrBoxFilter, family::filters, sizes(), types(CV_8UC1, CV_8UC4),
         axis("ksize", 3, 20).within(1, 255), filter_borders(cv::BORDER_REFLECT_101)) {
  const int k = test.get<int>("ksize");
  auto src = test.input(pixels(0, 256));
  // A chain of sums of squares, in floats.
  auto dst =
      test.output(scaled(256, [=](double peak) { return near((4 + k) * rounding * peak * peak); }),
                  test.shape().with_depth(CV_32F));
  test.opencv([=, border = test.get<int>("border")](auto& m) {
    cv::sqrBoxFilter(m[src], m[dst], CV_32F, {k, k}, {-1, -1}, true, border);
  });
}

PERFTEST(SepFilter2D, family::filters, sizes(), types(CV_8UC1, CV_32FC1),
         axis("ksize", 5).edge(3, 5, 9).within(1, 255), axis("taps", "uneven", "bit_exact"),
         filter_borders(cv::BORDER_REFLECT_101)) {
  const int k = test.get<int>("ksize");
  cv::Mat_<float> taps(k, 1);
  for (int i = 0; i < k; ++i)
    taps(i) = 2 * static_cast<float>(i + 1) / static_cast<float>(k * (k + 1));
  if (test.get<std::string>("taps") ==
      "bit_exact") {  // symmetric 256ths, which OpenCV takes in fixed point
    taps = static_cast<float>(std::floor(128.0 / k) / 256);
    taps(k / 2) += 1 - static_cast<float>(cv::sum(taps)[0]);
  }
  test.param("taps", taps);
  mark_row_filter(test);
  unary(test, pixels(0, 256),
        a_level_or(test, 256 * (4 + 2 * k) * rounding),  // floats: two chains of sums
        [=, border = test.get<int>("border")](auto& src, auto& dst) {
          cv::sepFilter2D(src, dst, -1, taps, taps, {-1, -1}, 0, border);
        });
}

}  // namespace
}  // namespace oclperf
