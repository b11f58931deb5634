// One random call: its arguments, its tolerance, and the two functions that make it.
#pragma once

#include <functional>
#include <map>
#include <oclperf/kernels.hpp>
#include <sstream>

namespace oclperf::test {

inline constexpr double rounding = 0x1p-24;

using Function = std::function<void(cv::InputArray, cv::OutputArray)>;

class Draw {
 public:
  explicit Draw(std::uint64_t seed) : random(seed * 0x9E3779B97F4A7C15 + 1) {}

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[random(static_cast<unsigned>(values.size()))];
  }

  template <class T>
  T noted(const char* name, T value) {
    text << ' ' << name << '=' << value;
    return value;
  }

  int whole(const char* name, std::initializer_list<int> values) {
    return noted(name, one_of(values));
  }
  double real(const char* name, std::initializer_list<double> values) {
    return noted(name, one_of(values));
  }

  int border() {
    return noted("border", one_of<int>({0, 1, 2, 4, 0, 1, 2, 4, cv::BORDER_WRAP}) |
                               (random(5) == 0 ? cv::BORDER_ISOLATED : 0));
  }

  cv::Size window(std::initializer_list<int> sides) {
    const int width = one_of(sides);
    return noted("ksize", cv::Size(width, random(4) == 0 ? one_of(sides) : width));
  }

  cv::Point anchor(cv::Size window) {
    return noted("anchor", random(5) > 0 ? cv::Point(-1, -1)
                                         : cv::Point(random.uniform(0, window.width),
                                                     random.uniform(0, window.height)));
  }

  void types(std::initializer_list<int> usual) {
    type = random(20) == 0 ? one_of({CV_16UC1, CV_8UC2, CV_32FC2}) : one_of(usual);
  }

  /// A level for integers; for floats, so many roundings of the largest input.
  void within(double roundings) {
    tolerance = CV_MAT_DEPTH(type) >= CV_32F ? 256 * roundings * rounding : 1;
  }

  cv::Mat noise(cv::Size of_size, int of_type, double low, double high) {
    cv::Mat image(of_size, of_type);
    random.fill(image, cv::RNG::UNIFORM, low, high);
    return image;
  }

  /// `call(function, src, dst)` is made with OpenCV's function, and with ours.
  template <class Theirs, class Ours, class Call>
  void calls(Theirs theirs, Ours own, Call call) {
    opencv = [=](cv::InputArray src, cv::OutputArray dst) { call(theirs, src, dst); };
    ours = [=](cv::InputArray src, cv::OutputArray dst) { call(own, src, dst); };
  }

  cv::RNG random;
  std::ostringstream text;
  cv::Size size{one_of({1, 2, 7, 32, 64, 67, 130, 203}), one_of({1, 3, 8, 31, 48, 66, 101})};
  int type = one_of({CV_8UC1, CV_8UC3, CV_8UC4, CV_32FC1, CV_32FC3, CV_32FC4});
  double tolerance = 0;
  double of_peak = 0;   ///< a further share of the largest result
  double outliers = 0;  ///< the share of the elements that may be further off
  int levels = 256;     ///< that the source's values have
  bool has_image_result = true;
  Function opencv;
  Function ours;
};

#define BOTH(name)                                     \
  [](auto&&... arguments) { cv::name(arguments...); }, \
      [](auto&&... arguments) { kernels::name(arguments...); }

/// How to draw a call of each function, by its name.
using Drawers = std::map<std::string, void (*)(Draw&)>;
Drawers spatial_drawers();
Drawers content_drawers();

}  // namespace oclperf::test
