// Our warps on matrices that the cases do not use: they must follow OpenCV's CPU code on any.

#include <oclperf/kernels.hpp>

#include "harness/check/elementwise.hpp"
#include "tests/support/open_device.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

void expect_like_opencv(const std::vector<cv::Matx33d>& inverses, bool perspective) {
  open_device();
  const cv::Scalar fill(7, 80, 200, 255);
  const cv::Size size(208, 150);
  for (const auto& [type, interpolation, border] :
       {std::tuple(CV_8UC1, cv::INTER_NEAREST, cv::BORDER_WRAP),
        {CV_8UC1, cv::INTER_LINEAR, cv::BORDER_CONSTANT},
        {CV_8UC1, cv::INTER_CUBIC, cv::BORDER_REPLICATE},
        {CV_8UC3, cv::INTER_LINEAR, cv::BORDER_CONSTANT},
        {CV_8UC4, cv::INTER_CUBIC, cv::BORDER_CONSTANT}}) {
    cv::Mat src(301, 400, type);
    cv::randu(src, 0, 256);
    cv::UMat device_src;
    src.copyTo(device_src);
    for (const cv::Matx33d& inverse : inverses) {
      const int flags = interpolation | int{cv::WARP_INVERSE_MAP};
      cv::Mat expected;
      if (perspective) {
        cv::warpPerspective(src, expected, inverse, size, flags, border, fill);
      } else {
        cv::warpAffine(src, expected, inverse.get_minor<2, 3>(0, 0), size, flags, border, fill);
      }
      cv::UMat dst(size, type, cv::Scalar::all(99));
      const kernels::NativeOnly ours;
      perspective ? kernels::warpPerspective(device_src, dst, inverse, size, flags, border, fill)
                  : kernels::warpAffine(device_src, dst, inverse.get_minor<2, 3>(0, 0), size, flags,
                                        border, fill);
      // Affine positions are exact. Perspective ones are floats, coarse near a horizon.
      const Elementwise close = near(interpolation == cv::INTER_CUBIC ? 1 : 0);
      EXPECT_EQ(
          close.outliers(perspective ? 0.005 : 0)(dst.getMat(cv::ACCESS_READ), expected).failure,
          "")
          << inverse << " type " << type << " interpolation " << interpolation;
    }
  }
}

TEST(Warp, FollowsOpenCvOnAnyAffineMatrix) {
  expect_like_opencv({{1, 0, 0, 0, 1, 0, 0, 0, 1},
                      {0, -1, 300, 1, 0, 0, 0, 0, 1},
                      {-0.707, 0.707, 200.3, 0.707, 0.707, 10.7, 0, 0, 1},
                      {0.113, 0.02, 50, -0.01, 0.131, 60, 0, 0, 1},
                      {3.71, 0.43, -150, -0.91, 2.93, -20, 0, 0, 1},
                      {1.21, 1.21, 0, 0.37, 0.37, 0, 0, 0, 1},
                      {1, 0, -9000, 0, 1, 40000, 0, 0, 1}},
                     false);
}

TEST(Warp, FollowsOpenCvOnAnyPerspectiveMatrix) {
  expect_like_opencv({{0.93, 0.21, 3.3, -0.11, 1.13, 7.1, 0.00113, -0.00071, 1},
                      {-18.7, 0.3, -41, 0.7, -19.3, -53, 0.0031, 0.0007, -20.3},
                      {2.93, 0.1, 0.3, 0.2, 3.11, 0.7, 0.00313, 0.00217, 1},
                      {1.01, 0.03, -90.1, 0.02, 0.97, -70.3, 0.0071, 0.0043, -1.00317}},
                     true);
}

}  // namespace
}  // namespace oclperf::test
