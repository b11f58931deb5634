// Operations on brightness and colour.

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(lut, family::tones, sizes(), types(CV_8UC1, CV_8UC3), InPlace{}) {
  auto src = test.input(pixels(0, 256));
  auto table = test.input(noise(0, 256), {{256, 1}, CV_8UC1});
  auto dst = test.output(exact(), test.shape().with_depth(CV_8U));
  test.opencv([=](auto& m) { cv::LUT(m[src], m[table], m[dst]); });
}

PERFTEST(blend, family::tones, sizes(), types(CV_8UC1, CV_8UC4), InPlace{}) {
  auto a = test.input(pixels(0, 256));
  auto b = test.input(pixels(0, 256));
  auto weight_a = test.input(noise(0, 1), test.shape().with_type(CV_32FC1));
  auto weight_b = test.input(noise(0, 1), test.shape().with_type(CV_32FC1));
  auto dst =
      test.output(a_level_or(test, 256 * 6 * rounding));  // two products, two sums, a quotient
  test.opencv([=](auto& m) { cv::blendLinear(m[a], m[b], m[weight_a], m[weight_b], m[dst]); });
}

PERFTEST(cvtColor, family::tones, sizes(), types(CV_8UC4)) {
  auto src = test.input(pixels(0, 256));
  // Integers take the same fixed-point weights on both sides; floats round three times.
  const Elementwise each = test.is_float() ? a_level_or(test, 256 * 3 * rounding) : exact();
  auto dst = test.output(both(each, similar(1e-5)), test.shape().with_channels(1));
  test.opencv([=](auto& m) { cv::cvtColor(m[src], m[dst], cv::COLOR_RGBA2GRAY); });
}

Axis threshold_modes() {
  return choice("mode", {{"binary", cv::THRESH_BINARY}, {"trunc", cv::THRESH_TRUNC}});
}

bool binary_goes_with_bytes(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC1) == (workload.get<int>("mode") == cv::THRESH_BINARY);
}

PERFTEST(threshold, family::tones, sizes(), types(CV_8UC1, CV_32FC1), threshold_modes(),
         Only{binary_goes_with_bytes}, InPlace{}) {
  const int mode = test.get<int>("mode");
  // Half of the pixels pass the threshold; or under a tenth, where those are all cut to it.
  unary(test, pixels(0, mode == cv::THRESH_BINARY ? 100 : 55), exact(),
        [=](auto& src, auto& dst) { cv::threshold(src, dst, 50, 255, mode); });
}

/// Mostly dark, and narrow: an even histogram would be left as it is.
void underexposed(cv::Mat& image, const Source& source) {
  noise(64, 224)(image, source);
  cv::multiply(image, image, image, 1.0 / 256);
}

PERFTEST(equalizeHist, family::tones, sizes(), types(CV_8UC1), InPlace{}) {
  auto src = test.input(pixels(underexposed));
  // The table is scaled by a quotient, whose last bit may move an entry that ends in a half.
  auto dst = test.output(near(1));

  test.temp({{256, 512}, CV_32SC1});  // manifests may name it, and the fingerprint counts it
  test.opencv([=](auto& m) { cv::equalizeHist(m[src], m[dst]); });
  test.native([=](auto& m) { kernels::equalizeHist(m[src], m[dst]); });
}

}  // namespace
}  // namespace oclperf
