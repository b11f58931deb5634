// Tracking corners from one picture to the next.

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

/// Each pair at its own size: the rubber whale in colour, the aloe in grey.
bool at_own_size(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC3) == (workload.get<std::string>("size") == "584x388");
}

PERFTEST(PyrLKOpticalFlow,
         sizes({"1282x1110", "584x388"}).edge("1282x1110", "584x388", "641x555", "331x293"),
         types(CV_8UC1, CV_8UC3), axis("points", 1000, 2000, 4000).within(1, 1e6),
         Only{at_own_size}) {
  const bool grey = test.shape().channels() == 1;
  auto from = test.picture(grey ? "aloeL.jpg" : "rubberwhale1.png");
  auto to = test.picture(grey ? "aloeR.jpg" : "rubberwhale2.png");
  auto points = test.input(corners_of(from), {{test.get<int>("points"), 1}, CV_32FC2});
  auto tracks = test.result<Tracks>(same_tracks(1, 0.01));
  test.opencv([=](auto& m) {
    cv::calcOpticalFlowPyrLK(m[from], m[to], m[points], m[tracks].points, m[tracks].found,
                             cv::noArray());
  });
}

}  // namespace
}  // namespace oclperf
