// Draws of the functions of levels, colours and features.

#include "tests/library/draw.hpp"

namespace oclperf::test {
namespace {

/// Of any size, and now and then with so few levels that many of them tie.
void grey_image(Draw& d) {
  d.types({CV_8UC1});
  if (d.random(2) == 0) d.size = {d.random.uniform(1, 700), d.random.uniform(1, 200)};
  d.levels = d.whole("levels", {256, 256, 40, 3, 1});
}

void draw_otsu(Draw& d) {
  grey_image(d);
  d.calls(BOTH(threshold),
          [most = d.real("maxval", {255, 7.5, 300}), mode = d.whole("type", {0, 1, 2, 3, 4})](
              auto f, auto& src, auto& dst) { f(src, dst, 0, most, mode | cv::THRESH_OTSU); });
}

void draw_otsu_level(Draw& d) {
  grey_image(d);
  d.has_image_result = false;
  const auto level_by = [](auto threshold) {
    return [=](cv::InputArray src, cv::OutputArray dst) {
      cv::Mat(1, 1, CV_64F, cv::Scalar(threshold(src, dst, 9, 255, cv::THRESH_OTSU))).copyTo(dst);
    };
  };
  d.opencv = level_by(cv::threshold);
  d.ours = level_by(kernels::threshold);
}

void draw_adaptive(Draw& d) {
  grey_image(d);
  d.calls(BOTH(adaptiveThreshold),
          [most = d.real("maxValue", {255, 100, -1}), mode = d.whole("type", {0, 0, 1, 1, 2}),
           block = d.whole("blockSize", {3, 5, 11, 15, 17, 35, 63, 4}),
           c = d.real("C", {0, 2, -1.5, 0.5, 400})](auto f, auto& src, auto& dst) {
            f(src, dst, most, cv::ADAPTIVE_THRESH_MEAN_C, mode, block, c);
          });
}

void draw_clahe(Draw& d) {
  grey_image(d);
  d.tolerance = 1;
  const double limit = d.real("clipLimit", {40, 2, 0, 0.01});
  const cv::Size tiles = d.window({8, 8, 1, 3, 16});
  d.opencv = [=](auto& src, auto& dst) { cv::createCLAHE(limit, tiles)->apply(src, dst); };
  d.ours = [=](auto& src, auto& dst) { kernels::createCLAHE(limit, tiles)->apply(src, dst); };
}

void draw_histogram(Draw& d) {
  grey_image(d);
  d.calls(BOTH(calcHist), [bins = std::vector{d.whole("bins", {256, 256, 256, 32})}](
                              auto f, auto& src, auto& dst) {
    const auto of = [&](auto image) {
      f(std::vector{image}, std::vector{0}, cv::noArray(), dst, bins, std::vector{0.0F, 256.0F});
    };
    src.isUMat() ? of(src.getUMat()) : of(src.getMat());
  });
}

void draw_moments(Draw& d) {
  grey_image(d);
  d.has_image_result = false;
  d.tolerance = 1e-12;  // of logarithms
  const auto logarithms_by = [binary = d.whole("binaryImage", {0, 1}) == 1](auto moments) {
    return [=](cv::InputArray src, cv::OutputArray dst) {
      const cv::Moments m = moments(src, binary);
      std::vector values{m.m00, m.m10, m.m01, m.m20, m.m11, m.m02, m.m30, m.m21, m.m12, m.m03};
      for (double& value : values) value = std::log1p(value);
      cv::Mat(values).copyTo(dst);
    };
  };
  d.opencv = logarithms_by(cv::moments);
  d.ours = logarithms_by(kernels::moments);
}

void draw_canny(Draw& d) {
  grey_image(d);
  d.calls(BOTH(Canny),
          [first = d.real("threshold1", {50, 300, 0, -1, 900}),
           second = d.real("threshold2", {100, 600.5, 5}),
           euclidean = d.whole("L2gradient", {0, 0, 1}) == 1](auto f, auto& src, auto& dst) {
            f(src, dst, first, second, 3, euclidean);
          });
}

void draw_good_features(Draw& d) {
  d.types({CV_8UC1, CV_32FC1});
  d.size += cv::Size(8, 8);
  d.has_image_result = false;
  d.outliers = 0.02;  // scores that nearly tie change places
  const cv::Mat mask = d.whole("mask", {0, 0, 1}) == 1 ? d.noise(d.size, CV_8U, 0, 2) : cv::Mat();
  d.calls(BOTH(goodFeaturesToTrack),
          [=, most = d.whole("maxCorners", {0, 1, 20, 150, -1}),
           quality = d.real("quality", {0.01, 0.5, 1e-4}),
           apart = d.real("minDistance", {0, 1, 2.4, 3, 20}), block = d.whole("blockSize", {3, 5}),
           harris = d.whole("harris", {0, 1}) == 1](auto f, auto& src, auto& dst) {
            f(src, dst, most, quality, apart, mask, block, harris);
          });
}

void draw_colour(Draw& d) {
  const int code =
      d.whole("code", {cv::COLOR_BGR2GRAY, cv::COLOR_RGBA2GRAY, cv::COLOR_BGR2HSV,
                       cv::COLOR_RGB2HSV_FULL, cv::COLOR_YUV2BGR_NV12, cv::COLOR_YUV2RGBA_NV12,
                       cv::COLOR_YUV2RGB_NV21, cv::COLOR_BayerGR2BGR, cv::COLOR_BGR2Lab});
  const bool planar = code >= cv::COLOR_YUV2RGB_NV12;
  planar || code == cv::COLOR_BayerGR2BGR ? d.types({CV_8UC1}) : d.types({CV_8UC3, CV_8UC4});
  if (planar && d.random(8) > 0) d.size = {(d.size.width + 1) / 2 * 2, (d.size.height + 2) / 3 * 3};
  if (code == cv::COLOR_BGR2HSV || code == cv::COLOR_RGB2HSV_FULL)
    d.outliers = 1e-3;  // a quotient's last bit
  d.calls(BOTH(cvtColor), [=](auto f, auto& src, auto& dst) { f(src, dst, code); });
}

void draw_demosaic(Draw& d) {
  d.types({CV_8UC1});
  d.size += cv::Size(d.random.uniform(2, 6), 2);
  d.calls(BOTH(demosaicing), [code = cv::COLOR_BayerBG2BGR + d.whole("pattern", {0, 1, 2, 3})](
                                 auto f, auto& src, auto& dst) { f(src, dst, code); });
}

}  // namespace

Drawers content_drawers() {
  return {{"threshold", draw_otsu},
          {"threshold's level", draw_otsu_level},
          {"adaptiveThreshold", draw_adaptive},
          {"CLAHE", draw_clahe},
          {"calcHist", draw_histogram},
          {"moments", draw_moments},
          {"Canny", draw_canny},
          {"goodFeaturesToTrack", draw_good_features},
          {"cvtColor", draw_colour},
          {"demosaicing", draw_demosaic}};
}

}  // namespace oclperf::test
