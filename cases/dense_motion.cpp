// Where every pixel went: dense optical flow, and stereo.

#include <opencv2/calib3d.hpp>
#include <opencv2/video/tracking.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// `last`, turned and moved a little: by another amount in the check.
Generator frame_after(Image last) {
  return [=](cv::Mat& frame, const Source& source) {
    const double degrees = (source.for_check ? 200.0 : -160.0) / std::max(frame.cols, frame.rows);
    cv::Mat motion = cv::getRotationMatrix2D(cv::Point(frame.cols / 2, frame.rows / 2), degrees, 1);
    motion.col(2) += source.for_check ? 1.25 : -0.75;
    cv::warpAffine(source.earlier[last], frame, motion, frame.size(), cv::INTER_LINEAR,
                   cv::BORDER_REFLECT);
  };
}

/// A call takes three frames. Each flow starts from the last, as in a video, and the second is
/// checked.
void declare_flow(Test& test, const std::function<cv::Ptr<cv::DenseOpticalFlow>()>& create,
                  const Comparator<cv::Mat>& same) {
  auto first = test.input(hills);
  auto second = test.input(frame_after(first));
  auto third = test.input(frame_after(second));
  auto flow = test.update([](cv::Mat& still, const Source&) { still = cv::Scalar(); }, same,
                          test.shape().with_type(CV_32FC2));
  auto algorithm = test.state(create);
  test.opencv([=](auto& m) {
    m[algorithm]->calc(m[first], m[second], m[flow]);
    m[algorithm]->calc(m[second], m[third], m[flow]);
  });
}

Axis whole_images() { return option("roi", 0).within(0, 0); }

/// In pixels. Both sides take the same steps, in floats, and each step starts from the last.
constexpr double flow_rounding = 0.005;

/// Where pixels leave the image the two sides guess differently, and the window spreads that.
Verdict same_within_rim(const cv::Mat& actual, const cv::Mat& expected, const Inputs& /*inputs*/) {
  const int rim = std::min({24, actual.cols / 3, actual.rows / 3});
  const cv::Rect inner(rim, rim, actual.cols - 2 * rim, actual.rows - 2 * rim);
  return worse(near(flow_rounding)(actual(inner), expected(inner)), near(8)(actual, expected));
}

PERFTEST(Farneback, family::video, picture_sizes(), types(CV_8UC1), whole_images(),
         axis("window", "box", "gaussian")) {
  const int flags = cv::OPTFLOW_USE_INITIAL_FLOW |
                    (test.get<std::string>("window") == "box" ? 0 : cv::OPTFLOW_FARNEBACK_GAUSSIAN);
  declare_flow(
      test, [=] { return cv::FarnebackOpticalFlow::create(3, 0.5, false, 13, 3, 5, 1.1, flags); },
      same_within_rim);
}

PERFTEST(DISOpticalFlow, family::video, picture_sizes().edge("332x203", "401x257"), types(CV_8UC1),
         whole_images(),
         choice("preset", {{"ultrafast", cv::DISOpticalFlow::PRESET_ULTRAFAST},
                           {"fast", cv::DISOpticalFlow::PRESET_FAST},
                           {"medium", cv::DISOpticalFlow::PRESET_MEDIUM}})) {
  // The two sides hand guesses from patch to patch in another order. Each ends some 0.1 pixels from
  // the true motion, which is up to 3, and further in a small image.
  test.require(std::min(test.size().width, test.size().height) >= 200,
               "below 200 pixels a side, two right flows differ too much to check");
  declare_flow(
      test, [preset = test.get<int>("preset")] { return cv::DISOpticalFlow::create(preset); },
      near(0.25).outliers(0.01, 0.75));
}

/// The right view of `left`: bands of rows lie at different depths.
Generator right_view_of(Image left, int disparities) {
  return [=](cv::Mat& right, const Source& source) {
    noise(0, 256)(right, source);
    for (int y = 0; y < right.rows; ++y) {
      const int shift =
          1 + (y * 16 / right.rows * 5 + (source.for_check ? 3 : 0)) % (disparities - 2);
      if (shift < right.cols)
        source.earlier[left]
            .row(y)
            .colRange(shift, right.cols)
            .copyTo(right.row(y).colRange(0, right.cols - shift));
    }
  };
}

PERFTEST(StereoBM, family::video, picture_sizes(), types(CV_8UC1),
         axis("numDisparities", 32, 128).edge(16, 32).within(16, 1024),
         option("blockSize", 11).within(5, 255)) {
  const int disparities = test.get<int>("numDisparities");
  auto left = test.input(noise(0, 256));
  auto right = test.input(right_view_of(left, disparities));
  auto dst = test.output(near(1), test.shape().with_type(CV_16SC1));  // in sixteenths of a pixel
  test.known(defects::stereo_race);
  test.known(defects::no_fixpoint);
  auto matcher = test.state([=, block = test.get<int>("blockSize")] {
    auto made = cv::StereoBM::create(disparities, block);
    made->setTextureThreshold(0);  // with any other, OpenCV has no kernel
    return made;
  });
  test.opencv([=](auto& m) { m[matcher]->compute(m[left], m[right], m[dst]); });
}

}  // namespace
}  // namespace oclperf
