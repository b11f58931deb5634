// The warpers that project a panorama's pictures.

#include <opencv2/stitching/detail/warpers.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

cv::Ptr<cv::detail::RotationWarper> warper_of(const std::string& surface, float scale) {
  if (surface == "spherical") return cv::makePtr<cv::detail::SphericalWarper>(scale);
  if (surface == "cylindrical") return cv::makePtr<cv::detail::CylindricalWarper>(scale);
  return cv::makePtr<cv::detail::PlaneWarper>(scale);
}

PERFTEST(StitchingWarper, family::geometry, picture_sizes(), types(CV_8UC3),
         axis("warper", "spherical", "cylindrical", "plane"), axis("mode", "warp", "maps")) {
  const cv::Size2f size = test.size();
  const float focal = std::max(size.width, size.height);
  const cv::Mat camera = test.param(
      "K", cv::Mat(cv::Matx33f(focal, 0, size.width / 2, 0, focal, size.height / 2, 0, 0, 1)));
  const cv::Mat turn =
      test.param("R", cv::Mat(cv::Matx33f(0.96F, -0.28F, 0, 0.28F, 0.96F, 0, 0, 0, 1)));
  const auto make = [=, surface = test.get<std::string>("warper")] {
    return warper_of(surface, focal);
  };
  const cv::Size warped = make()->warpRoi(test.size(), camera, turn).size();
  auto warper = test.state(make);
  if (test.get<std::string>("mode") == "maps") {
    // Sines and cosines of four ulps each, times the focal length.
    const std::array maps{test.output(near(32 * rounding * focal), {warped, CV_32FC1}),
                          test.output(near(32 * rounding * focal), {warped, CV_32FC1})};
    return test.opencv([=](auto& m) {
      m[warper]->buildMaps(cv::Size(size), camera, turn, m[maps[0]], m[maps[1]]);
    });
  }
  auto src = test.input(hills);
  // Those errors move some positions by 1/32 of a pixel, which on this input is under a level.
  auto dst = test.output(near(1), test.shape().with_size(warped));
  test.opencv([=](auto& m) {
    m[warper]->warp(m[src], camera, turn, cv::INTER_LINEAR, cv::BORDER_REPLICATE, m[dst]);
  });
}

}  // namespace
}  // namespace oclperf
