// Tracking corners from one picture to the next.

#include <opencv2/features2d.hpp>  // where OpenCV 5 has goodFeaturesToTrack
#include <opencv2/video/tracking.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// The strongest corners of `frame`. If it has too few, they repeat.
Generator corners_of(Image frame) {
  return [=](cv::Mat& points, const Source& source) {
    cv::Mat grey;
    cv::extractChannel(source.earlier[frame], grey, 0);
    std::vector<cv::Point2f> corners;
    cv::goodFeaturesToTrack(grey, corners, points.cols, 1e-4, 0);
    if (corners.empty()) throw Unsupported("the picture has no corner to track");
    for (int i = 0; i < points.cols; ++i) points.at<cv::Point2f>(i) = corners[i % corners.size()];
  };
}

/// The CPU's tracks. One is unsteady if it ends elsewhere with fewer steps, or with the border that
/// the device takes: the aloe moves further than the pyramid reaches, so many never converge.
Tracks steady_tracks(const cv::Mat& from, const cv::Mat& to, const cv::Mat& points) {
  const cv::Size window(21, 21);
  const auto track = [&](int border, int steps) {
    std::array<std::vector<cv::Mat>, 2> pyramids;
    cv::buildOpticalFlowPyramid(from.clone(), pyramids[0], window, 3, true, border, border);
    cv::buildOpticalFlowPyramid(to.clone(), pyramids[1], window, 3, true, border, border);
    Tracks tracks;
    cv::calcOpticalFlowPyrLK(pyramids[0], pyramids[1], points, tracks.points, tracks.found,
                             cv::noArray(), window, 3, {3, steps, 0.01});
    return tracks;
  };
  Tracks usual;
  cv::calcOpticalFlowPyrLK(from, to, points, usual.points, usual.found, cv::noArray());
  const std::array others{track(cv::BORDER_REPLICATE, 30), track(cv::BORDER_REFLECT_101, 20)};
  for (std::size_t i = 0; i < usual.points.size(); ++i) {
    const auto differs = [&](const Tracks& other) {
      return other.found[i] != usual.found[i] || cv::norm(other.points[i] - usual.points[i]) > 0.02;
    };
    if (std::ranges::any_of(others, differs)) usual.unsteady.push_back(i);
  }
  return usual;
}

/// Each pair at its own size: the rubber whale in colour, the aloe in grey.
bool at_own_size(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC3) == (workload.get<std::string>("size") == "584x388");
}

PERFTEST(PyrLKOpticalFlow, family::video,
         sizes({"1282x1110", "584x388"}).edge("1282x1110", "584x388", "641x555", "331x293"),
         types(CV_8UC1, CV_8UC3), axis("points", 1000, 2000, 4000).within(1, 1e6),
         Only{at_own_size}) {
  test.known(defects::still_tracks);
  const bool grey = test.shape().channels() == 1;
  auto from = test.picture(grey ? "aloeL.jpg" : "rubberwhale1.png");
  auto to = test.picture(grey ? "aloeR.jpg" : "rubberwhale2.png");
  auto points = test.input(corners_of(from), {{test.get<int>("points"), 1}, CV_32FC2});
  // The device's pyramid is of floats and the CPU's of bytes, which sends a few to another minimum.
  auto tracks = test.result<Tracks>(same_tracks(0.1, 0.04));
  test.reference([=](auto& m) { m[tracks] = steady_tracks(m[from], m[to], m[points]); });
  test.opencv([=](auto& m) {
    cv::calcOpticalFlowPyrLK(m[from], m[to], m[points], m[tracks].points, m[tracks].found,
                             cv::noArray());
  });
}

}  // namespace
}  // namespace oclperf
