// What several families of cases share: axes, tolerances and masks.
#pragma once

#include <oclperf/kernels.hpp>
#include <oclperf/perftest.hpp>

#include "cases/defects.hpp"

// Inline, so that a linker never takes a function of the same name from a user's cases.
namespace oclperf {
inline namespace catalogue {

/// The largest relative error of rounding to a float.
inline constexpr double rounding = 0x1p-24;

/// One level for integers, where a value near a half may round either way; else `float_error`,
/// which is for inputs under 256 and grows with them. It then shows in integers of 16 bits too.
inline Elementwise a_level_or(const Test& test, double float_error) {
  if (test.shape().depth() <= CV_8S) return near(1);
  const bool floats = test.is_float();
  return near(floats ? float_error : 1).scaled(256, [=](double peak) {
    const double error = float_error * peak / 256;
    return near(floats ? error : 1 + std::floor(error));
  });
}

/// OpenCV does not saturate 32-bit integers: what overflows is undefined. These values, of `bits`
/// bits and a sign, leave room for the result. Other depths have their whole range.
inline Domain with_headroom(const Test& test, int bits) {
  if (test.shape().depth() != CV_32S) return {};
  return {-std::ldexp(1, bits), std::ldexp(1, bits) - 1};
}

/// For a result interpolated from values under 256. In floats the sums round, and the last bit of a
/// position counts, times a step of up to 255.
inline Elementwise interpolated(const Test& test, bool exact_positions) {
  const double side = exact_positions ? 0 : std::max(test.size().width, test.size().height);
  return a_level_or(test, 256 * rounding * (2 + 4 * side));
}

/// One of the three planes that lie below each other in a planar image.
template <class Matrix>
Matrix plane_of(const Matrix& planar, int plane) {
  return planar.rowRange(plane * (planar.rows / 3), (plane + 1) * (planar.rows / 3));
}

inline Axis frame_sizes() {
  return sizes({"1280x720", "1920x1080", "3840x2160"}).quick("1920x1080");
}

/// The device finds a gradient's sector in floats and the CPU in fixed point, which flips a few
/// pixels; and along the rim, only the CPU takes the gradient beyond the image for zero.
inline Comparator<cv::Mat> same_edges(Test& test) {
  const cv::Size size = test.size();
  test.known(defects::canny_rim, size.width < 64 || size.height < 64);
  const double flips = 3e-4 + 0.2 / size.width + 0.2 / size.height;
  return both(exact().outliers(std::min(flips, 0.05)), similar(2e-2));
}

/// OpenCV's filters refuse to wrap, so `edge` does not ask them to.
inline Axis filter_borders(cv::BorderTypes default_border) {
  return borders(default_border).edge("constant", "replicate", "reflect", "reflect101");
}

/// For a case that goes through OpenCV's separable filter.
inline void mark_row_filter(Test& test) {
  const int border = test.get<int>("border");
  test.known(defects::row_filter, test.size().width < 256 && (border == cv::BORDER_REFLECT ||
                                                              border == cv::BORDER_REFLECT_101));
  test.known(defects::region_in_place, test.in_place() && test.get<int>("roi") > 0);
}

inline Axis interpolations() {
  return choice("interp", {{"nearest", cv::INTER_NEAREST},
                           {"linear", cv::INTER_LINEAR},
                           {"cubic", cv::INTER_CUBIC}})
      .quick("linear");
}

/// Selects `share` of an image's elements at random.
inline cv::Mat random_mask(const cv::Mat& image, const Source& source, double share) {
  cv::Mat chance(image.size(), CV_8UC(image.channels()));
  Source other = source;
  other.seed = ~source.seed;
  noise(0, 256)(chance, other);
  return chance < 256 * share;
}

/// An optional axis that is `no` unless an Also or the user says `yes`.
inline Axis toggle(std::string name) {
  return axis(std::move(name), "no", "yes").optional().edge("no");
}

/// The same for words that stand for constants.
inline Axis optional_choice(std::string name, const std::vector<Choice>& words) {
  return choice(std::move(name), words).optional().edge(words.front().name);
}

/// An input that selects 60% of the pixels, if the axis `mask` asks for one.
class OptionalMask {
 public:
  explicit OptionalMask(Test& test) {
    if (!test.get<bool>("mask")) return;
    const auto most = [](cv::Mat& mask, const Source& source) {
      random_mask(mask, source, 0.6).copyTo(mask);
      mask.at<uchar>(0, 0) = 1;  // never none
    };
    image_ = test.input(most, test.shape().with_type(CV_8UC1));
  }
  explicit operator bool() const { return image_.has_value(); }

  /// Without one it is noArray: an empty UMat sends some functions to the CPU.
  template <class Matrix>
  cv::_InputArray on(Side<Matrix>& m) const {
    return image_ ? cv::_InputArray(m[*image_]) : cv::_InputArray();
  }

 private:
  std::optional<Image> image_;
};

/// With a mask, an output keeps the pixels that it had.
inline Image masked_output(Test& test, const OptionalMask& mask, Comparator<cv::Mat> comparator) {
  return mask ? test.update(noise(0, 256), std::move(comparator))
              : test.output(std::move(comparator));
}

/// Hills some 16 pixels wide under a little noise, where plain noise would be filtered flat.
inline void hills(cv::Mat& image, const Source& source) {
  cv::Mat coarse(image.rows / 16 + 2, image.cols / 16 + 2, CV_32FC(image.channels()));
  noise(24, 216)(coarse, source);
  cv::resize(coarse, coarse, image.size());
  noise(0, 16)(image, source);
  cv::add(image, coarse, image, cv::noArray(), image.depth());
}

/// For work that takes seconds at 4000x4000, or needs something to find.
inline Axis picture_sizes() {
  return sizes({"640x480", "1280x720", "1920x1080"}).edge("96x80", "131x97", "257x131", "332x203");
}

}  // namespace catalogue
}  // namespace oclperf
