// Affine and perspective warps.

#include <numbers>

#include "cases/common.hpp"
#include "kernels/extras.hpp"

namespace oclperf {
namespace {

/// A turn and a shift of (100, -100), less in a small image so that it stays in view. In
/// perspective, the denominator also changes by a tenth across the image and a twentieth down it.
cv::Matx33d forward_matrix(cv::Size size, bool perspective, double degrees) {
  const double radians = degrees == 0 ? 0 : std::numbers::pi / (180 / degrees);
  const double cosine = std::cos(radians);
  const double sine = std::sin(radians);
  const double shift = std::min(100.0, std::min(size.width, size.height) / 10.0);
  const double tilt = perspective ? 0.1 : 0;
  // The usual turn is about the corner, which would take the image out of view at some others.
  const cv::Point2d centre =
      degrees == 30 ? cv::Point2d() : cv::Point2d(size.width / 2.0, size.height / 2.0);
  return {cosine,
          -sine,
          shift + (centre.x - cosine * centre.x + sine * centre.y),
          sine,
          cosine,
          -shift + (centre.y - sine * centre.x - cosine * centre.y),
          tilt / size.width,
          tilt / 2 / size.height,
          1};
}

/// Positions are rounded to 1/32 of a pixel, or for nearest to a whole one. A device that works in
/// floats rounds some the other way, the more the larger the coordinates: up to 1e-6 of the pixels
/// for each pixel of the longer side (nearest: 4e-8). One such step each way moves a linear result
/// by 16 at most, and a cubic one by 30, in 256ths of the range; nearest takes another pixel.
Elementwise warp_tolerance(cv::Size size, int depth, int interpolation) {
  const bool is_signed = depth != CV_8U && depth != CV_16U;
  const double side = std::max(size.width, size.height) + 1000;  // room for chance in small images
  if (interpolation == cv::INTER_NEAREST) return exact().outliers(side * 5e-8);
  const double step = interpolation == cv::INTER_LINEAR ? 16 : 30;
  const auto rule = [=](double peak) {
    return near(1).outliers(side * 1.25e-6, step * std::max(peak * (is_signed ? 2 : 1) / 256, 1.0));
  };
  if (depth == CV_8U) return rule(256);
  return near(1).outliers(side * 1.25e-6, step).scaled(256, rule);
}

/// The share of the source that lands in the result, from a grid of its points.
double share_in_view(const cv::Matx33d& forward, cv::Size size) {
  constexpr int steps = 32;
  int seen = 0;
  for (int i = 0; i < steps * steps; ++i) {
    const std::div_t at = std::div(i, steps);
    const cv::Vec3d to = forward * cv::Vec3d((at.rem + 0.5) * size.width / steps,
                                             (at.quot + 0.5) * size.height / steps, 1);
    seen += cv::Rect2d({}, cv::Size2d(size)).contains(cv::Point2d(to[0] / to[2], to[1] / to[2]))
                ? 1
                : 0;
  }
  return static_cast<double>(seen) / (steps * steps);
}

void declare_warp(Test& test, bool perspective) {
  const cv::Size size = test.size();
  const cv::Matx33d forward =
      test.param("matrix", forward_matrix(size, perspective, test.get<double>("angle")));
  cv::Matx33d inverse = forward.inv();
  if (!perspective) inverse(2, 2) = 1;  // exactly
  test.param("matrix_inverse", inverse);
  const int interpolation = test.get<int>("interp");
  const int border = test.get<int>("border");
  const cv::Mat matrix = cv::Mat(forward).rowRange(0, perspective ? 3 : 2).clone();
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(warp_tolerance(size, test.shape().depth(), interpolation));
  test.opencv([=](auto& m) {
    perspective ? cv::warpPerspective(m[src], m[dst], matrix, size, interpolation, border)
                : cv::warpAffine(m[src], m[dst], matrix, size, interpolation, border);
  });
  test.known(defects::warp_in_place, test.in_place());
  test.known(defects::intel_warp, !perspective && test.type() == CV_8UC1 && size.width % 4 == 0 &&
                                      border == cv::BORDER_CONSTANT);
  test.needs_only(src, share_in_view(forward, size));
  test.native([=](auto& m) {
    perspective ? kernels::warpPerspective(m[src], m[dst], matrix, size, interpolation, border)
                : kernels::warpAffine(m[src], m[dst], matrix, size, interpolation, border);
  });
  if (test.type() == CV_8UC1 && border == cv::BORDER_CONSTANT) {
    test.impl("cols4",
              [=](auto& m) { kernels::warp_cols4(m[src], m[dst], matrix, interpolation); });
  }
}

std::vector<Also> further_warps() {
  return {{"type=8UC3"}, {"angle=0,5,90,180 type=8UC1 interp=linear size=4000x4000"}};
}

PERFTEST(WarpAffine, family::geometry, sizes(), types(CV_8UC1, CV_8UC4), interpolations(),
         borders(cv::BORDER_CONSTANT), InPlace{}, option("angle", 30.0).within(-360, 360),
         further_warps()) {
  declare_warp(test, false);
}

PERFTEST(WarpPerspective, family::geometry, sizes(), types(CV_8UC1, CV_8UC4), interpolations(),
         borders(cv::BORDER_CONSTANT), InPlace{}, option("angle", 30.0).within(-360, 360),
         further_warps()) {
  declare_warp(test, true);
}

}  // namespace
}  // namespace oclperf
