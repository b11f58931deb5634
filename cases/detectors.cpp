// Finding edges, faces and people in photographs.

#include <opencv2/core/version.hpp>
#if CV_VERSION_MAJOR < 5
#include <opencv2/objdetect.hpp>
#else
#include <opencv2/xobjdetect.hpp>
#endif

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Canny, family::features, sizes({"1282x1110"}), types(CV_8UC1).also_in_edge(CV_8UC3),
         option("threshold1", 50.0), option("threshold2", 100.0), InPlace{},
         Also{"size=4000x4000"}) {
  const cv::Vec2d thresholds(test.get<double>("threshold1"), test.get<double>("threshold2"));
  auto src = test.input(pixels(sample_picture(test.sample("aloeL.jpg"))));
  test.known(defects::canny_region, test.get<int>("roi") > 0);
  test.known(defects::canny_channels, test.shape().channels() == 3);
  auto dst = test.output(same_edges(test), test.shape().with_type(CV_8UC1));
  test.opencv([=](auto& m) { cv::Canny(m[src], m[dst], thresholds[0], thresholds[1]); });
  if (test.type() == CV_8UC1)
    test.native([=](auto& m) { kernels::Canny(m[src], m[dst], thresholds[0], thresholds[1]); });
}

/// The picture's own size, and others at which something is still found in it.
Axis basketball_sizes() { return sizes({"640x480"}).edge("640x480", "641x479", "703x523"); }

PERFTEST(Haar, family::features, basketball_sizes(), types(CV_8UC1),
         option("scaleFactor", 1.1).within(1.01, 10), option("minNeighbors", 2)) {
  const auto step = test.get<double>("scaleFactor");
  const int neighbours = test.get<int>("minNeighbors");
  auto src = test.picture("basketball1.png");
  auto cascade =
      test.state([name = test.sample("haarcascade_frontalface_alt.xml")](const Assets& assets) {
        return cv::CascadeClassifier(assets.sample_path(name).string());
      });
  // A face is the mean of many windows. After a clear miss the CPU skips one, and the device does
  // not, so a side of 42 may move by a pixel.
  auto faces = test.result<Boxes>(same_boxes(0.1));
  test.opencv([=](auto& m) {
    m[cascade].detectMultiScale(m[src], m[faces], step, neighbours, 0, {30, 30});
  });
}

cv::HOGDescriptor people_detector() {
  cv::HOGDescriptor detector;
  detector.setSVMDetector(cv::HOGDescriptor::getDefaultPeopleDetector());
  return detector;
}

/// The detector finds nobody in the mirrored picture, and a check of no boxes would check nothing.
Generator moved_for_check(const Generator& picture) {
  return [=](cv::Mat& image, Source source) {
    const bool for_check = std::exchange(source.for_check, false);
    picture(image, source);
    if (for_check) image.colRange(0, image.cols - 8).clone().copyTo(image.colRange(8, image.cols));
  };
}

PERFTEST(HOG, family::features, basketball_sizes(), types(CV_8UC1),
         option("scale", 1.05).within(1.01, 10)) {
  test.require(test.size().width >= 64 && test.size().height >= 128,
               "the image is smaller than the 64x128 window");
  const auto step = test.get<double>("scale");
  auto src = test.input(moved_for_check(sample_picture(test.sample("basketball1.png"))));
  auto detector = test.state(people_detector);
  auto people = test.result<Boxes>(same_boxes(0));
  test.opencv([=](auto& m) {
    m[detector].detectMultiScale(m[src], m[people], 0, {8, 8}, {0, 0}, step);
  });
}

}  // namespace
}  // namespace oclperf
