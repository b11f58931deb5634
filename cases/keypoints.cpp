// Corners and keypoints in a photograph.

#include <opencv2/features2d.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// Scores are floats, so two of them that nearly tie may change places.
constexpr double near_ties = 0.01;

PERFTEST(GoodFeaturesToTrack, family::features, picture_sizes(), types(CV_8UC1),
         option("minDistance", 3.0).edge(0, 3), toggle("useHarrisDetector"),
         Also{"useHarrisDetector=yes"}, Also{"size=4000x4000"}) {
  auto src = test.picture("aloeL.jpg");
  auto found = test.result<Features>(same_features(0, near_ties));
  const auto by = [=, apart = test.get<double>("minDistance"),
                   harris = test.get<bool>("useHarrisDetector")](auto* find) {
    return [=](auto& m) {
      std::vector<cv::Point2f> corners;
      find(m[src], corners, 1000, 0.01, apart, cv::noArray(), 3, harris, 0.04);
      for (const cv::Point2f& corner : corners) m[found].push_back({cv::Vec4f(corner.x, corner.y)});
    };
  };
  test.opencv(by(static_cast<decltype(&kernels::goodFeaturesToTrack)>(cv::goodFeaturesToTrack)));
  test.native(by(kernels::goodFeaturesToTrack));
}

/// For a detector that only describes: places all over the image, at its first scales.
std::vector<cv::KeyPoint> given_keypoints(cv::Size size, float diameter) {
  cv::RNG random(3);
  std::vector<cv::KeyPoint> keypoints(500);
  for (cv::KeyPoint& each : keypoints) {
    const cv::Point2f at(random.uniform(0.35F, 0.65F) * static_cast<float>(size.width),
                         random.uniform(0.35F, 0.65F) * static_cast<float>(size.height));
    each = {at, diameter, random.uniform(0.F, 360.F), 1, 0, 1};
  }
  return keypoints;
}

/// `mode` is the member of cv::Feature2D that is called.
void declare_keypoints(Test& test, const std::string& mode,
                       const std::function<cv::Ptr<cv::Feature2D>()>& create, float diameter,
                       Comparator<Features> same) {
  auto src = test.picture("aloeL.jpg");
  auto found = test.result<Features>(std::move(same));
  auto detector = test.state(create);
  auto given = test.state([=, size = test.size()] {
    return mode == "compute" ? given_keypoints(size, diameter) : std::vector<cv::KeyPoint>();
  });
  test.opencv([=](auto& m) {
    std::vector<cv::KeyPoint> keypoints = m[given];
    std::remove_reference_t<decltype(m[src])> descriptors;
    if (mode == "detect") m[detector]->detect(m[src], keypoints);
    if (mode == "compute") m[detector]->compute(m[src], keypoints, descriptors);
    if (mode == "detectAndCompute")
      m[detector]->detectAndCompute(m[src], cv::noArray(), keypoints, descriptors);
    cv::Mat bits;
    descriptors.copyTo(bits);
    for (int i = 0; const cv::KeyPoint& each : keypoints) {
      Feature& feature = m[found].emplace_back(Feature{cv::Vec4f(each.pt.x, each.pt.y, each.size)});
      if (i < bits.rows) feature.descriptor = bits.row(i++);
    }
  });
}

Axis feature_modes() { return axis("mode", "detectAndCompute", "detect", "compute"); }

PERFTEST(FAST, family::features, picture_sizes(), types(CV_8UC1),
         option("threshold", 40).within(0, 255), axis("nonmaxSuppression", "yes", "no").optional(),
         Also{"nonmaxSuppression=no size=640x480"}) {
  const auto create = [threshold = test.get<int>("threshold"),
                       thins = test.get<std::string>("nonmaxSuppression") == "yes"] {
    return cv::FastFeatureDetector::create(threshold, thins);
  };
  test.known(defects::lost_negation, test.get<std::string>("nonmaxSuppression") == "yes");
  declare_keypoints(test, "detect", create, 0, same_features(0, 0));
}

PERFTEST(ORB, family::features, picture_sizes(), types(CV_8UC1), feature_modes()) {
  declare_keypoints(
      test, test.get<std::string>("mode"), [] { return cv::ORB::create(); }, 31,
      same_features(0.01, near_ties));
}

PERFTEST(AKAZE, family::features, picture_sizes(), types(CV_8UC1), feature_modes()) {
  // A place is interpolated from floats.
  declare_keypoints(
      test, test.get<std::string>("mode"), [] { return cv::AKAZE::create(); }, 4.8F,
      same_features(0.1, near_ties));
}

}  // namespace
}  // namespace oclperf
