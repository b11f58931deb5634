// Draws of the filters, the geometry and the measures over windows.

#include "tests/library/draw.hpp"

namespace oclperf::test {
namespace {

void draw_blur(Draw& d) {
  const cv::Size k = d.window({1, 2, 3, 4, 5, 9, 17, 33, 62});
  if (d.random(3) == 0) d.type = CV_8UC1;
  d.within(4 + k.width + k.height);
  d.calls(BOTH(blur), [=, anchor = d.anchor(k), border = d.border()](auto f, auto& src, auto& dst) {
    f(src, dst, k, anchor, border);
  });
}

void draw_gaussian(Draw& d) {
  if (d.random(3) == 0) d.type = CV_8UC1;
  d.within(16);
  d.calls(BOTH(GaussianBlur),
          [k = d.window({0, 1, 3, 3, 5, 7, 9, 13, 4}), x = d.real("sigmaX", {0, 0.6, 1.5, 2.2}),
           y = d.real("sigmaY", {0, 0, 0, 1.1}),
           border = d.border()](auto f, auto& src, auto& dst) { f(src, dst, k, x, y, border); });
}

void draw_derivative(Draw& d, const std::string& name) {
  const int k = name == "Scharr" ? -1 : d.whole("ksize", {1, 3, 3, 5, 7, -1, 2});
  const int dx = d.whole("dx", {0, 1, 1, 2});
  const int dy = d.noted("dy", dx == 0 ? 1 : d.one_of({0, 0, 0, 1}));
  const double scale = d.real("scale", {1, 1, 0.125, -2});
  const double delta = d.real("delta", {0, 0, 128, 0.25});
  const int depth = d.whole("ddepth", {-1, -1, -1, -1, CV_MAT_DEPTH(d.type), CV_32F});
  const int border = d.border();
  const double terms = 2 * std::abs(scale) * std::pow(4, std::max(k, 3)) + 1;
  d.within(terms);
  if (name == "Sobel")
    d.calls(BOTH(Sobel), [=](auto f, auto& src, auto& dst) {
      f(src, dst, depth, dx, dy, k, scale, delta, border);
    });
  if (name == "Scharr")
    d.calls(BOTH(Scharr), [=](auto f, auto& src, auto& dst) {
      f(src, dst, depth, dx, dy, scale, delta, border);
    });
  if (name == "Laplacian")
    d.calls(BOTH(Laplacian),
            [=](auto f, auto& src, auto& dst) { f(src, dst, depth, k, scale, delta, border); });
}

void draw_filter2d(Draw& d) {
  const cv::Size k = d.window({1, 2, 3, 4, 5, 8, 9, 15});
  const cv::Mat weights = d.noise(k, d.one_of({CV_32F, CV_64F}), -1.0 / k.width, 1.5 / k.height);
  d.within((8 + k.width + k.height) * cv::norm(weights, cv::NORM_L1) + 1);
  d.calls(BOTH(filter2D),
          [=, anchor = d.anchor(k), delta = d.real("delta", {0, 10}), border = d.border()](
              auto f, auto& src, auto& dst) { f(src, dst, -1, weights, anchor, delta, border); });
}

void draw_morphology(Draw& d, bool erodes) {
  const int side = d.whole("side", {0, 1, 2, 3, 3, 4, 5, 9});
  const int shape = d.whole("shape", {0, 0, 0, cv::MORPH_CROSS, cv::MORPH_ELLIPSE});
  const cv::Mat element = side == 0 ? cv::Mat() : cv::getStructuringElement(shape, {side, side});
  const auto call = [=, times = d.whole("iterations", {1, 1, 0, 2, 3}), border = d.border()](
                        auto f, auto& src, auto& dst) {
    f(src, dst, element, cv::Point(-1, -1), times, border);
  };
  erodes ? d.calls(BOTH(erode), call) : d.calls(BOTH(dilate), call);
}

void draw_bilateral(Draw& d) {
  d.type = d.one_of({CV_8UC1, CV_8UC3, CV_8UC1, CV_8UC3, CV_8UC4});
  d.tolerance = 1;
  d.calls(
      BOTH(bilateralFilter),
      [k = d.whole("d", {-1, 1, 3, 4, 5, 7, 11}), colour = d.real("sigmaColor", {0, 10, 50, 200}),
       space = d.real("sigmaSpace", {0, 1, 3}), border = d.border()](auto f, auto& src, auto& dst) {
        f(src, dst, k, colour, space, border);
      });
}

void draw_median(Draw& d) {
  d.types({CV_8UC1, CV_8UC3, CV_8UC4});
  d.calls(BOTH(medianBlur), [k = d.whole("ksize", {3, 3, 5, 5, 5, 4})](
                                auto f, auto& src, auto& dst) { f(src, dst, k); });
}

void draw_resize(Draw& d) {
  const double fx = d.real("fx", {2, 0.5, 1, 1.3, 0.37, 3});
  const double fy = d.noted("fy", d.random(3) > 0 ? fx : d.one_of({2.0, 0.5, 0.8}));
  const cv::Size size = d.noted(
      "dsize", d.random(2) == 0 ? cv::Size()
                                : cv::Size(cvCeil(d.size.width * fx), cvCeil(d.size.height * fy)));
  d.within(4 + 4 * std::max(d.size.width, d.size.height));
  d.calls(BOTH(resize), [=, how = d.whole("interpolation", {0, 1, 1, 2, 2, 3, 3})](
                            auto f, auto& src, auto& dst) { f(src, dst, size, fx, fy, how); });
}

void draw_remap(Draw& d) {
  d.types({CV_8UC1, CV_8UC3, CV_8UC4});
  const cv::Size size = d.noted("dsize", d.random(2) == 0 ? d.size : cv::Size(37, 20));
  const cv::Mat x = d.noise(size, CV_32F, -20, d.size.width + 20);
  const cv::Mat y = d.noise(size, CV_32F, -20, d.size.height + 20);
  d.within(8);
  d.calls(BOTH(remap), [=, border = d.whole("border", {0, 1, 2, 3, 4}),
                        fill = d.real("fill", {0, 0, 0, 9})](auto f, auto& src, auto& dst) {
    f(src, dst, x, y, cv::INTER_LINEAR, border, cv::Scalar::all(fill));
  });
}

void draw_warp(Draw& d, bool perspective) {
  d.types({CV_8UC1, CV_8UC3, CV_8UC4});
  cv::Mat matrix = cv::getRotationMatrix2D(cv::Point2f(d.size) / 2,
                                           d.noted("angle", d.random.uniform(0.0, 360.0)),
                                           d.real("zoom", {1, 0.3, 0.9, 2.5}));
  if (perspective)
    matrix.push_back(cv::Mat(cv::Matx13d(d.real("tilt", {0, 4e-4, -1e-3}), 3e-4, 1)));
  matrix.convertTo(matrix, d.one_of({CV_32F, CV_64F}));
  d.within(8);
  d.outliers = perspective ? 0.005 : 0;  // its positions are floats
  const auto call = [=, size = d.noted("dsize", d.one_of({cv::Size(), d.size, cv::Size(77, 45)})),
                     flags = d.noted("flags", d.one_of({0, 1, 1, 2, 3}) |
                                                  d.one_of<int>({0, cv::WARP_INVERSE_MAP})),
                     border = d.whole("border", {0, 0, 1, 2, 3, 4})](auto f, auto& src, auto& dst) {
    f(src, dst, matrix, size, flags, border, cv::Scalar(10, 200, 30, 255));
  };
  perspective ? d.calls(BOTH(warpPerspective), call) : d.calls(BOTH(warpAffine), call);
}

void draw_pyramid(Draw& d, bool down) {
  d.within(8);
  const auto call =
      [border = d.noted("border", down ? d.one_of({4, 4, 1, 2, 3, 0}) : d.one_of({4, 4, 4, 4, 1}))](
          auto f, auto& src, auto& dst) { f(src, dst, cv::Size(), border); };
  down ? d.calls(BOTH(pyrDown), call) : d.calls(BOTH(pyrUp), call);
}

void draw_border(Draw& d) {
  d.types({CV_8UC1, CV_8UC3, CV_8UC4});
  const auto width = [&] { return d.whole("side", {0, 1, 2, 3, 7, 16, 40}); };
  d.calls(BOTH(copyMakeBorder), [top = width(), bottom = width(), left = width(),
                                 right = d.random(12) == 0 ? -1 : width(),
                                 border = d.border()](auto f, auto& src, auto& dst) {
    f(src, dst, top, bottom, left, right, border, cv::Scalar(1, 2, 300, 4));
  });
}

void draw_corners(Draw& d, bool harris) {
  d.types({CV_8UC1, CV_32FC1});
  const int block = d.whole("blockSize", {2, 3, 4, 5, 7, 9});
  const int k = d.whole("ksize", {-1, 0, 1, 3, 3, 5, 7, 4});
  const int border = d.border();
  // A result is a difference of products, and so errs as those do.
  d.tolerance = 32 * rounding * std::pow(d.type == CV_8UC1 ? 1 : 256, harris ? 4 : 2);
  d.of_peak = 32 * rounding;
  if (harris)
    return d.calls(BOTH(cornerHarris),
                   [=](auto f, auto& src, auto& dst) { f(src, dst, block, k, 0.04, border); });
  d.calls(BOTH(cornerMinEigenVal),
          [=](auto f, auto& src, auto& dst) { f(src, dst, block, k, border); });
}

void draw_match(Draw& d) {
  const cv::Size k = d.window({3, 5, 8, 12, 37});
  d.size = {std::max(d.size.width, k.width), std::max(d.size.height, k.height)};
  const cv::Mat templ = d.noise(k, d.type, 0, 256);
  d.of_peak = (32 + k.width + k.height) * rounding;
  d.calls(BOTH(matchTemplate), [=, method = d.whole("method", {cv::TM_CCORR, cv::TM_CCORR_NORMED})](
                                   auto f, auto& src, auto& dst) { f(src, templ, dst, method); });
}

void draw_plain(Draw& d, bool integral) {
  d.type = d.one_of({CV_8UC1, CV_8UC1, CV_8UC1, CV_8UC1, CV_8UC3});
  d.size = {d.random.uniform(1, 700), d.random.uniform(1, 200)};
  const auto call = [](auto f, auto& src, auto& dst) { f(src, dst); };
  d.tolerance = integral ? 0 : 1;
  integral ? d.calls(BOTH(integral), call) : d.calls(BOTH(equalizeHist), call);
}

/// Its reference is its own way through OpenCV, which a Mat takes.
void draw_nv12(Draw& d) {
  d.types({CV_8UC3});
  if (d.random(8) > 0) d.size = (d.size + cv::Size(1, 1)) / 2 * 2;
  d.tolerance = 1;
  d.opencv = d.ours = [chroma = static_cast<kernels::Chroma>(d.whole("chroma", {0, 1}))](
                          auto& src, auto& dst) { kernels::bgrToNV12(src, dst, chroma); };
}

}  // namespace

Drawers spatial_drawers() {
  return {{"blur", draw_blur},
          {"GaussianBlur", draw_gaussian},
          {"Sobel", [](Draw& d) { draw_derivative(d, "Sobel"); }},
          {"Scharr", [](Draw& d) { draw_derivative(d, "Scharr"); }},
          {"Laplacian", [](Draw& d) { draw_derivative(d, "Laplacian"); }},
          {"filter2D", draw_filter2d},
          {"erode", [](Draw& d) { draw_morphology(d, true); }},
          {"dilate", [](Draw& d) { draw_morphology(d, false); }},
          {"bilateralFilter", draw_bilateral},
          {"medianBlur", draw_median},
          {"resize", draw_resize},
          {"remap", draw_remap},
          {"warpAffine", [](Draw& d) { draw_warp(d, false); }},
          {"warpPerspective", [](Draw& d) { draw_warp(d, true); }},
          {"pyrDown", [](Draw& d) { draw_pyramid(d, true); }},
          {"pyrUp", [](Draw& d) { draw_pyramid(d, false); }},
          {"copyMakeBorder", draw_border},
          {"integral", [](Draw& d) { draw_plain(d, true); }},
          {"equalizeHist", [](Draw& d) { draw_plain(d, false); }},
          {"cornerHarris", [](Draw& d) { draw_corners(d, true); }},
          {"cornerMinEigenVal", [](Draw& d) { draw_corners(d, false); }},
          {"matchTemplate", draw_match},
          {"bgrToNV12", draw_nv12}};
}

}  // namespace oclperf::test
