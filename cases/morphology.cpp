// Morphology. It only picks and subtracts values, so it is exact.

#include "cases/common.hpp"
#include "cases/filter_offers.hpp"

namespace oclperf {
namespace {

Axis morphology_types() {
  return types(CV_8UC1, CV_8UC4, CV_32FC1, CV_32FC4)
      .edge(CV_8UC1, CV_8UC4, CV_32FC1, CV_32FC4, CV_64FC1, CV_64FC4);
}

Axis element_sizes() { return axis("ksize", 3).within(1, 255); }
Axis iterations() { return option("iterations", 1).within(0, 100).edge(1, 2, 3); }

/// `operation` is given what follows the images in cv::erode's arguments; `ours` is
/// kernels::erode, kernels::dilate or nothing.
template <class Operation, class... Native>
void declare_morphology(Test& test, const cv::Mat& element, Operation operation, Native... ours) {
  const int times = test.get<int>("iterations");
  const int border = test.get<int>("border");
  test.param("kernel", element);
  unary(
      test, pixels(0, 256), exact(),
      [=](auto& src, auto& dst) { operation(src, dst, element, cv::Point(-1, -1), times, border); },
      [=](auto& src, auto& dst) {
        ours(src, dst, element, cv::Point(-1, -1), times, border,
             cv::morphologyDefaultBorderValue());
      }...);
  // The constant border never wins a minimum or a maximum, and in a square nor does a replicated
  // one.
  offer_padded(test, element.cols, border == cv::BORDER_CONSTANT ? cv::BORDER_REPLICATE : border);
}

cv::Mat square(const Test& test) {
  return cv::Mat::ones(test.get<int>("ksize"), test.get<int>("ksize"), CV_8UC1);
}

Axis element_shapes() {
  return optional_choice(
      "shape",
      {{"rect", cv::MORPH_RECT}, {"cross", cv::MORPH_CROSS}, {"ellipse", cv::MORPH_ELLIPSE}});
}

std::vector<Also> large_elements() {
  return {{"shape=cross,ellipse type=8UC1"}, {"ksize=15 shape=rect,cross,ellipse type=8UC1"}};
}

cv::Mat shaped(const Test& test) {
  return cv::getStructuringElement(test.get<int>("shape"), square(test).size());
}

PERFTEST(Erode, family::filters, sizes(), morphology_types(), element_sizes(), iterations(),
         filter_borders(cv::BORDER_CONSTANT), InPlace{}, element_shapes(), large_elements()) {
  declare_morphology(
      test, shaped(test), [](auto&&... arguments) { cv::erode(arguments...); }, kernels::erode);
}

PERFTEST(Dilate, family::filters, sizes(), morphology_types(), element_sizes(), iterations(),
         filter_borders(cv::BORDER_CONSTANT), InPlace{}, element_shapes(), large_elements()) {
  declare_morphology(
      test, shaped(test), [](auto&&... arguments) { cv::dilate(arguments...); }, kernels::dilate);
}

Axis operations() {
  return choice("op", {{"erode", cv::MORPH_ERODE},
                       {"dilate", cv::MORPH_DILATE},
                       {"open", cv::MORPH_OPEN},
                       {"close", cv::MORPH_CLOSE},
                       {"gradient", cv::MORPH_GRADIENT},
                       {"tophat", cv::MORPH_TOPHAT},
                       {"blackhat", cv::MORPH_BLACKHAT},
                       {"hitmiss", cv::MORPH_HITMISS}})
      .quick("gradient");
}

bool hitmiss_takes_bytes(const Workload& workload) {
  return workload.get<int>("op") != cv::MORPH_HITMISS || workload.get<int>("type") == CV_8UC1;
}

/// A bright pixel with a dark one at the element's corner.
cv::Mat hit_and_miss(int k) {
  cv::Mat_<int> element(k, k, 0);
  element(0, 0) = -1;
  element(k / 2, k / 2) = 1;
  return element;
}

// OpenCV's device code takes only the constant border, so `edge` mostly asks for that.
PERFTEST(MorphologyEx, family::filters, sizes(), morphology_types(), element_sizes(), operations(),
         iterations(),
         borders(cv::BORDER_CONSTANT).edge("constant", "constant", "constant", "replicate"),
         Only{hitmiss_takes_bytes}, InPlace{}) {
  const int op = test.get<int>("op");
  declare_morphology(
      test, op == cv::MORPH_HITMISS ? hit_and_miss(test.get<int>("ksize")) : square(test),
      [=](auto& src, auto& dst, auto... rest) { cv::morphologyEx(src, dst, op, rest...); });
}

}  // namespace
}  // namespace oclperf
