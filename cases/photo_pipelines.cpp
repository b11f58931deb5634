// Pipelines from picture to picture.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// Gains and matrix are in 256ths, as a camera's are, so that floats hold their products exactly.
kernels::CameraSettings daylight_camera() {
  kernels::CameraSettings camera{
      256,
      4095,
      {1.625F, 1, 1.875F},
      cv::Matx33f(392, -128, -8, -40, 360, -64, -16, -136, 408) * (1.F / 256),
      {}};
  for (int level = 0; level < 256; ++level)
    camera.gamma.push_back(cv::saturate_cast<uchar>(255 * std::pow(level / 255.0, 1 / 2.2)));
  return camera;
}

PERFTEST(CameraPipe, family::pipelines,
         frame_sizes().edge("4x4", "6x10", "34x18", "132x66", "258x6"), types(CV_16UC1)) {
  const cv::Size size = test.size();
  test.require(test.type() == CV_16UC1 && size.width % 2 + size.height % 2 == 0 &&
                   std::min(size.width, size.height) >= 4,
               "the mosaic is 16UC1, with even sides of 4 or more");
  static const kernels::CameraSettings camera = daylight_camera();
  auto raw = test.input(pixels(800, 1900, {0, 4095}));  // more would clip
  auto dst = test.output(exact(), test.shape().with_type(CV_8UC3));
  auto lit = test.temp(test.shape());
  auto balanced = test.temp(test.shape());
  auto bgr = test.temp(test.shape().with_channels(3));
  auto corrected = test.temp(test.shape().with_channels(3));
  auto levels = test.temp(test.shape().with_type(CV_8UC3));
  auto gamma = test.input(
      [](cv::Mat& table, const Source&) { cv::Mat(camera.gamma).reshape(1, 1).copyTo(table); },
      {{256, 1}, CV_8UC1});
  test.param("matrix", camera.colour_matrix);
  test.per_frame();

  test.step("black level",
            [=](auto& m) { cv::subtract(m[raw], cv::Scalar(camera.black), m[lit]); });
  test.step("white balance", [=](auto& m) {
    // Two rows of the mosaic lie side by side, each as pairs of pixels.
    for (const int odd : {0, 1}) {
      const cv::Range half(odd * size.width / 2, (odd + 1) * size.width / 2);
      auto to = m[balanced].reshape(2, size.height / 2).colRange(half);
      cv::multiply(m[lit].reshape(2, size.height / 2).colRange(half),
                   cv::Scalar(camera.gains[2 - odd], camera.gains[1 - odd]), to);
    }
  });
  test.step("demosaic", [=](auto& m) { cv::cvtColor(m[balanced], m[bgr], cv::COLOR_BayerBG2BGR); });
  test.step("colour matrix",
            [=](auto& m) { cv::transform(m[bgr], m[corrected], camera.colour_matrix); });
  test.step("gamma", [=](auto& m) {
    m[corrected].convertTo(m[levels], CV_8U, 255.0 / (camera.white - camera.black));
    cv::LUT(m[levels], m[gamma], m[dst]);
  });
  test.native([=](auto& m) { kernels::cameraPipe(m[raw], m[dst], camera); });
}

Shape planar_shape(Test& test) {
  test.require(test.type() == CV_32FC1, "the planes are 32FC1");
  test.per_frame();
  return {{test.size().width, 3 * test.size().height}, CV_32FC1};
}

/// Of planar RGB, times `scale`.
template <class Matrix>
void grey_of(const Matrix& planar, Matrix& part, Matrix& grey, double scale = 1) {
  cv::addWeighted(plane_of(planar, 0), 0.299 * scale, plane_of(planar, 1), 0.587 * scale, 0, part);
  cv::scaleAdd(plane_of(planar, 2), 0.114 * scale, part, grey);
}

PERFTEST(HarrisResponse, family::pipelines, frame_sizes(), types(CV_32FC1)) {
  auto src = test.input(pixels(0, 1), planar_shape(test));
  // The determinant's terms are each some 20 roundings off, and up to 6 times the largest response.
  // In a flat image the derivatives are only the roundings of the pixels.
  auto dst = test.output(
      scaled(1, [](double peak) { return relative_to_peak(256 * rounding, std::pow(peak, 4)); }));
  std::array<Image, 13> temps;
  for (Image& each : temps) each = test.temp(test.shape());
  const auto t = [=](auto& m, int index) -> auto& { return m[temps.at(index)]; };
  enum { part, grey, dx, dy, xx, xy, yy, sum_xx, sum_xy, sum_yy, first, second, trace };

  test.step("grey", [=](auto& m) { grey_of(m[src], t(m, part), t(m, grey)); });
  test.step("Sobel", [=](auto& m) {
    cv::Sobel(t(m, grey), t(m, dx), CV_32F, 1, 0);
    cv::Sobel(t(m, grey), t(m, dy), CV_32F, 0, 1);
  });
  test.step("products", [=](auto& m) {
    cv::multiply(t(m, dx), t(m, dx), t(m, xx));
    cv::multiply(t(m, dx), t(m, dy), t(m, xy));
    cv::multiply(t(m, dy), t(m, dy), t(m, yy));
  });
  test.step("sums", [=](auto& m) {
    for (int i = 0; i < 3; ++i)
      cv::boxFilter(t(m, xx + i), t(m, sum_xx + i), CV_32F, {3, 3}, {-1, -1}, false);
  });
  test.step("response", [=](auto& m) {
    cv::multiply(t(m, sum_xx), t(m, sum_yy), t(m, first));
    cv::multiply(t(m, sum_xy), t(m, sum_xy), t(m, second));
    cv::subtract(t(m, first), t(m, second), t(m, first));
    cv::add(t(m, sum_xx), t(m, sum_yy), t(m, trace));
    cv::multiply(t(m, trace), t(m, trace), t(m, second));
    cv::scaleAdd(t(m, second), -0.04, t(m, first), m[dst]);
  });
  // OpenCV's own fusion of the last four steps. It divides the derivatives by 12.
  test.impl("one_call", [=](auto& m) {
    grey_of(m[src], t(m, part), t(m, grey), 12);
    cv::cornerHarris(t(m, grey), m[dst], 3, 3, 0.04);
  });
  test.native([=](auto& m) { kernels::harrisResponse(m[src], m[dst]); });
}

PERFTEST(Unsharp, family::pipelines, frame_sizes(), types(CV_32FC1)) {
  const Shape planar = planar_shape(test);
  auto src = test.input(pixels(0.02, 1, {.low = least_float}), planar);
  // 2 grey - blurred is some 24 roundings of the largest pixel off, and blue is up to 1 / 0.114
  // times the grey.
  auto dst = test.output(scaled(1, [](double peak) { return near(24 / 0.114 * rounding * peak); }),
                         planar);
  auto part = test.temp(test.shape());
  auto grey = test.temp(test.shape());
  auto blurred = test.temp(test.shape());
  auto sharp = test.temp(test.shape());
  auto ratio = test.temp(test.shape());

  test.step("grey", [=](auto& m) { grey_of(m[src], m[part], m[grey]); });
  test.step("blur", [=](auto& m) { cv::GaussianBlur(m[grey], m[blurred], {7, 7}, 1.5); });
  test.step("scale", [=](auto& m) {
    cv::addWeighted(m[grey], 2, m[blurred], -1, 0, m[sharp]);
    cv::divide(m[sharp], m[grey], m[ratio]);
    for (int c = 0; c < 3; ++c) {
      auto plane = plane_of(m[dst], c);
      cv::multiply(plane_of(m[src], c), m[ratio], plane);
    }
  });
  test.native([=](auto& m) { kernels::unsharp(m[src], m[dst]); });
}

/// One blurred pixel in 16 lies halfway between two levels. The CPU rounds it up, and OpenCV's
/// kernels to the even one, which moves some edges. Either will do, throughout an image.
Comparator<cv::Mat> with_either_rounding(Comparator<cv::Mat> same, Image src) {
  return [same = std::move(same), src](const cv::Mat& actual, const cv::Mat& expected,
                                       const Inputs& inputs) {
    Verdict verdict = same(actual, expected, inputs);
    if (verdict.passed()) return verdict;
    cv::Mat image;
    cv::cvtColor(inputs[src], image, cv::COLOR_BGR2GRAY);
    image.convertTo(image, CV_32F);
    cv::GaussianBlur(image, image, {3, 3}, 0);
    image.convertTo(image, CV_8U);
    cv::Mat to_even;
    cv::Canny(image, to_even, 50, 100);
    const Verdict other = same(actual, to_even, inputs);
    return &worse(verdict, other) == &verdict ? other : verdict;
  };
}

PERFTEST(Edges, family::pipelines, frame_sizes(), types(CV_8UC3)) {
  test.require(test.type() == CV_8UC3, "the photograph is 8UC3");
  const Shape plane = test.shape().with_type(CV_8UC1);
  auto src = test.input(pixels(sample_picture(test.sample("aloeL.jpg"))));
  auto dst = test.output(with_either_rounding(same_edges(test), src), plane);
  auto grey = test.temp(plane);
  auto blurred = test.temp(plane);
  test.per_frame();

  test.step("grey", [=](auto& m) { cv::cvtColor(m[src], m[grey], cv::COLOR_BGR2GRAY); });
  test.step("blur", [=](auto& m) { cv::GaussianBlur(m[grey], m[blurred], {3, 3}, 0); });
  test.step("Canny", [=](auto& m) { cv::Canny(m[blurred], m[dst], 50, 100); });
  test.native([=](auto& m) { kernels::edges(m[src], m[dst]); });
}

}  // namespace
}  // namespace oclperf
