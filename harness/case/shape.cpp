#include "harness/case/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// In the order of OpenCV's depth constants.
constexpr std::array<std::string_view, 7> depth_names{"8U",  "8S",  "16U", "16S",
                                                      "32S", "32F", "64F"};

}  // namespace

Shape Shape::scaled(double factor) const {
  const auto side = [=](int pixels) { return cvRound(std::clamp(pixels * factor, 1.0, 1e9)); };
  return with_size({side(size.width), side(size.height)});
}

std::string format_size(cv::Size size) { return fmt::format("{}x{}", size.width, size.height); }

cv::Size parse_size(std::string_view text) {
  std::string spelled = lower(text);
  for (const std::string_view times : {"×", "*"}) {
    const auto at = spelled.find(times);
    if (at != std::string::npos) spelled.replace(at, times.size(), "x");
  }
  const auto malformed = [&] {
    return UsageError(fmt::format("bad size '{}': write WIDTHxHEIGHT, such as 1920x1080", text));
  };
  const auto side = [&](const std::string& digits) {
    int pixels = INT_MAX;  // stays if the number overflows
    const char* end = digits.data() + digits.size();
    if (digits.empty() || std::from_chars(digits.data(), end, pixels).ptr != end) throw malformed();
    if (pixels < 1 || pixels > max_side) {
      throw UsageError(fmt::format("bad size '{}': a side is 1 to {} pixels", text, max_side));
    }
    return pixels;
  };
  const auto sides = split(spelled, 'x');
  if (sides.size() != 2) throw malformed();
  return {side(sides[0]), side(sides[1])};
}

std::string format_type(int type) {
  return fmt::format("{}C{}", depth_names.at(CV_MAT_DEPTH(type)), CV_MAT_CN(type));
}

int parse_type(std::string_view text) {
  std::string spelled = lower(trim(text));
  if (spelled.starts_with("cv_")) spelled.erase(0, 3);
  if (spelled.find('c') == std::string::npos) spelled += "c1";
  for (int depth = 0; depth < std::ssize(depth_names); ++depth) {
    for (int channels = 1; channels <= 4; ++channels) {
      const int type = CV_MAKETYPE(depth, channels);
      if (spelled == lower(format_type(type))) return type;
    }
  }
  throw UsageError(fmt::format(
      "bad type '{}': write a depth (8U, 8S, 16U, 16S, 32S, 32F, 64F) and C1 to C4, such as 8UC3",
      text));
}

}  // namespace oclperf
