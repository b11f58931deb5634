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

Axis threshold_modes() {
  return {"mode",
          Axis::Kind::word,
          {"binary", "trunc"},
          {{"binary", cv::THRESH_BINARY},
           {"trunc", cv::THRESH_TRUNC},
           {"binary_inv", cv::THRESH_BINARY_INV},
           {"tozero", cv::THRESH_TOZERO},
           {"tozero_inv", cv::THRESH_TOZERO_INV},
           {"otsu", cv::THRESH_OTSU}}};
}

bool binary_goes_with_bytes(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC1) == (workload.get<int>("mode") == cv::THRESH_BINARY);
}

PERFTEST(threshold, family::tones, sizes(), types(CV_8UC1, CV_32FC1), threshold_modes(),
         Only{binary_goes_with_bytes}, InPlace{},
         Also{"mode=otsu,binary_inv,tozero,tozero_inv type=8UC1"}) {
  const int mode = test.get<int>("mode");
  // Half of the pixels pass the threshold; or under a tenth, where those are all cut to it.
  auto src = test.input(pixels(0, mode == cv::THRESH_TRUNC ? 55 : 100));
  auto dst = test.output(exact());
  test.opencv([=](auto& m) { cv::threshold(m[src], m[dst], 50, 255, mode); });
  if (mode == cv::THRESH_OTSU)
    test.native([=](auto& m) { kernels::threshold(m[src], m[dst], 50, 255, mode); });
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

PERFTEST(CLAHE, family::tones, sizes(), types(CV_8UC1),
         axis("clipLimit", 40.0).edge(0, 2, 40).within(0, 1e6)) {
  auto src = test.input(pixels(hills));
  auto dst = test.output(near(1));  // four tables are mixed in floats
  const auto limit = test.get<double>("clipLimit");
  auto clahe = test.state([=] { return cv::createCLAHE(limit); });
  test.opencv([=](auto& m) { m[clahe]->apply(m[src], m[dst]); });
  test.native(
      [ours = kernels::createCLAHE(limit), src, dst](auto& m) { ours->apply(m[src], m[dst]); });
}

PERFTEST(CalcBackProject, family::tones, sizes(), types(CV_8UC1), option("roi", 0).within(0, 0)) {
  auto src = test.input(pixels(0, 256));
  auto histogram = test.input(noise(0, 256), {{1, 256}, CV_32FC1});
  auto dst = test.output(exact(), test.shape().with_channels(1));
  test.opencv([=](auto& m) {
    cv::calcBackProject(std::vector{m[src]}, {0}, m[histogram], m[dst], {0, 256}, 1);
  });
}

PERFTEST(AdaptiveThreshold, family::tones, sizes(), types(CV_8UC1),
         choice("method", {{"mean", cv::ADAPTIVE_THRESH_MEAN_C},
                           {"gaussian", cv::ADAPTIVE_THRESH_GAUSSIAN_C}}),
         option("blockSize", 11).within(3, 255)) {
  const int method = test.get<int>("method");
  const int block = test.get<int>("blockSize");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact());
  test.opencv([=](auto& m) {
    cv::adaptiveThreshold(m[src], m[dst], 255, method, cv::THRESH_BINARY, block, 2);
  });
  if (method != cv::ADAPTIVE_THRESH_MEAN_C) return;
  test.native([=](auto& m) {
    kernels::adaptiveThreshold(m[src], m[dst], 255, method, cv::THRESH_BINARY, block, 2);
  });
}

PERFTEST(Demosaic, family::tones, sizes().edge("4x4", "7x5", "31x17", "64x48", "130x66", "257x131"),
         types(CV_8UC1, CV_16UC1),
         choice("method",
                {{"bilinear", cv::COLOR_BayerBG2BGR}, {"edge_aware", cv::COLOR_BayerBG2BGR_EA}})) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_channels(3));
  test.require(test.get<int>("roi") == 0 || test.get<int>("method") == cv::COLOR_BayerBG2BGR,
               "OpenCV's CPU code, the reference, takes a wrong step for this method in a region");
  const int code = test.get<int>("method");
  test.opencv([=](auto& m) { cv::demosaicing(m[src], m[dst], code); });
  if (test.type() == CV_8UC1 && code == cv::COLOR_BayerBG2BGR)
    test.native([=](auto& m) { kernels::demosaicing(m[src], m[dst], code); });
}

}  // namespace
}  // namespace oclperf
