// Background subtraction, on a model that has already learnt its scene.

#include <opencv2/video/background_segm.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

constexpr int learnt_frames = 12;
constexpr int timed_frames = 4;
constexpr double learning_rate = 0.05;

/// The same hills in every frame, under a sensor's noise.
void empty_scene(cv::Mat& frame, std::uint64_t seed, const Assets& assets) {
  hills(frame, {1, false, 0, {}, assets});
  cv::Mat grain(frame.size(), frame.type());
  cv::RNG(seed).fill(grain, cv::RNG::UNIFORM, 0, 4);
  frame += grain;
}

/// Squares, far brighter than the scene, lie elsewhere in each frame.
void scene_with_objects(cv::Mat& frame, const Source& source) {
  empty_scene(frame, source.seed, source.assets);
  cv::RNG random(source.seed);
  const int side = std::min(frame.cols, frame.rows) / 6 + 1;
  for (int i = 0; i < 6; ++i) {
    const cv::Rect object(random.uniform(0, frame.cols), random.uniform(0, frame.rows), side, side);
    frame(object & cv::Rect({}, frame.size())) += cv::Scalar::all(70);
  }
}

/// A call takes four frames, and the last result is checked.
void declare_subtraction(Test& test,
                         const std::function<cv::Ptr<cv::BackgroundSubtractor>()>& create,
                         const Elementwise& same_mask, const Elementwise& same_scene) {
  const Shape mask = test.shape().with_type(CV_8UC1);
  const bool gets_scene = test.get<std::string>("mode") == "getBackgroundImage";
  std::vector<Image> frames(timed_frames);
  for (Image& frame : frames) frame = test.input(scene_with_objects);
  auto foreground = gets_scene ? test.temp(mask) : test.output(same_mask, mask);
  auto scene = gets_scene ? test.output(same_scene) : foreground;
  auto frame = test.temp(test.shape());
  auto unused = test.temp(mask);
  auto model = test.state(create);
  auto past = test.state([shape = test.shape()](const Assets& assets) {
    std::vector<cv::Mat> all(learnt_frames);
    for (std::uint64_t seed = 1; cv::Mat & each : all)
      empty_scene(each = cv::Mat(shape.size, shape.type), seed++, assets);
    return all;
  });
  test.before([=](auto& m) {
    cv::setRNGSeed(1);
    for (int i = 0; i < learnt_frames; ++i) {
      m[past][i].copyTo(m[frame]);
      m[model]->apply(m[frame], m[unused], 1.0 / (i + 1));  // a rate of 1 forgets everything
    }
  });
  test.opencv([=](auto& m) {
    for (const Image each : frames) m[model]->apply(m[each], m[foreground], learning_rate);
    if (gets_scene) m[model]->getBackgroundImage(m[scene]);
  });
}

Axis subtraction_modes() { return axis("mode", "apply", "getBackgroundImage"); }

PERFTEST(MOG2, family::video, picture_sizes(), types(CV_8UC1, CV_8UC3), subtraction_modes()) {
  test.may_truncate();  // OpenCV's kernel does so with the scene
  // Distances are floats, and a few lie on a threshold.
  declare_subtraction(
      test, [] { return cv::createBackgroundSubtractorMOG2(); }, exact().outliers(1e-3),
      near(1).outliers(1e-3));
}

PERFTEST(KNN, family::video, picture_sizes(), types(CV_8UC1, CV_8UC3), subtraction_modes()) {
  // It keeps frames at random, so the scene may be that of another frame: the noise is 3 levels.
  declare_subtraction(
      test, [] { return cv::createBackgroundSubtractorKNN(); }, exact().outliers(1e-3),
      near(3).outliers(1e-3));
}

}  // namespace
}  // namespace oclperf
