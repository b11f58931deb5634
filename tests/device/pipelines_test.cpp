// The library's pipelines on arguments that the cases do not use: the kernel against the chain of
// OpenCV's calls that the same function makes for a cv::Mat.

#include <oclperf/kernels.hpp>

#include "tests/support/open_device.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

cv::Mat random_image(cv::Size size, int type, double low, double high) {
  cv::Mat image(size, type);
  cv::RNG(7).fill(image, cv::RNG::UNIFORM, low, high);
  return image;
}

/// Returns the result. The call on the device is in place.
cv::Mat expect_same_paths(const cv::Mat& src, double tolerance,
                          const std::function<void(cv::InputArray, cv::OutputArray)>& call) {
  open_device();
  cv::Mat expected;
  call(src, expected);
  EXPECT_EQ(kernels::last_path(), kernels::Path::opencv);
  cv::UMat image;
  src.copyTo(image);
  call(image, image);
  EXPECT_EQ(kernels::last_path(), kernels::Path::native);
  EXPECT_LE(cv::norm(image.getMat(cv::ACCESS_READ), expected, cv::NORM_INF), tolerance);
  return expected;
}

TEST(Pipelines, PrepareANetworksInput) {
  const cv::Mat red =
      expect_same_paths(cv::Mat(20, 40, CV_8UC3, cv::Scalar(0, 51, 255)), 1e-6,
                        [](auto& src, auto& dst) { kernels::letterbox(src, dst, 8); });
  EXPECT_THAT((std::array{red.at<float>(1, 0), red.at<float>(2, 0), red.at<float>(8 + 5, 7),
                          red.at<float>(16 + 5, 7)}),
              testing::Pointwise(testing::FloatEq(), std::array{114.F / 255, 1.F, 0.2F, 0.F}));
  expect_same_paths(random_image({50, 111}, CV_8UC1, 0, 256), 1.01 / 255, [](auto& src, auto& dst) {
    kernels::letterbox(src, dst, 99, kernels::FrameFormat::nv12);
  });
  std::vector<cv::Rect> crops(70, {0, 0, 90, 70});
  crops.back() = {89, 60, 1, 10};
  expect_same_paths(random_image({90, 70}, CV_8UC3, 0, 256), 1.01 / 2, [&](auto& src, auto& dst) {
    kernels::cropBatch(src, dst, crops, {13, 9}, {1, 2, 3}, {2, 3, 4});
  });
}

TEST(Pipelines, WorkOnPictures) {
  kernels::CameraSettings camera{
      64, 16383, {1.5F, 1.25F, 3}, cv::Matx33f::eye() * 1.5F, std::vector<uchar>(256)};
  for (int i = 0; i < 256; ++i) camera.gamma[i] = static_cast<uchar>(i * 77);
  expect_same_paths(random_image({70, 38}, CV_16UC1, 0, 9000), 0,
                    [&](auto& src, auto& dst) { kernels::cameraPipe(src, dst, camera); });
  const cv::Mat planar = random_image({53, 3 * 41}, CV_32FC1, 0.1, 1);
  expect_same_paths(planar, 1e-3,
                    [](auto& src, auto& dst) { kernels::harrisResponse(src, dst, 0.1); });
  expect_same_paths(planar, 1e-5, [](auto& src, auto& dst) { kernels::unsharp(src, dst, 0.7); });
}

TEST(Pipelines, FindExactlyTheEdgesOfTheCpu) {
  const cv::Mat noise = random_image({333, 201}, CV_8UC3, 0, 256);
  for (const cv::Vec2d& thresholds : {cv::Vec2d(50, 100), cv::Vec2d(280, 10.5), cv::Vec2d(0, 0)}) {
    const cv::Mat found = expect_same_paths(noise, 0, [&](auto& src, auto& dst) {
      kernels::edges(src, dst, thresholds[0], thresholds[1]);
    });
    EXPECT_GT(cv::countNonZero(found), 0);
  }
  // One weak edge, thousands of pixels long, hangs on a strong spot at its far end.
  cv::Mat bar = cv::Mat::zeros(40, 3000, CV_8UC3);
  bar.rowRange(20, 40) = cv::Scalar::all(24);
  bar(cv::Rect(2990, 20, 10, 20)) = cv::Scalar::all(44);
  EXPECT_GT(cv::countNonZero(
                expect_same_paths(bar, 0, [](auto& src, auto& dst) { kernels::edges(src, dst); })),
            2990);
}

TEST(Pipelines, RefuseBadArguments) {
  cv::Mat out;
  const cv::Mat bgr = cv::Mat::zeros(8, 8, CV_8UC3);
  EXPECT_THROW(kernels::letterbox(bgr, out, 0), cv::Exception);
  EXPECT_THROW(kernels::letterbox(bgr, out, 8, kernels::FrameFormat::nv12), cv::Exception);
  EXPECT_THROW(kernels::cropBatch(bgr, out, {{4, 4, 5, 4}}, {2, 2}, {}, {1, 1, 1}), cv::Exception);
  EXPECT_THROW(kernels::cameraPipe(cv::Mat::zeros(8, 8, CV_16UC1), out, {}), cv::Exception);
  EXPECT_THROW(kernels::unsharp(cv::Mat::ones(8, 8, CV_32FC1), out), cv::Exception);
  EXPECT_THROW(kernels::edges(cv::Mat(), out), cv::Exception);
}

}  // namespace
}  // namespace oclperf::test
