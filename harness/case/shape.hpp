// The size and pixel type of an image, and their spelling in ids and flags.
#pragma once

#include <opencv2/core/types.hpp>
#include <string>
#include <string_view>

namespace oclperf {

struct Shape {
  cv::Size size;
  int type = 0;

  [[nodiscard]] int depth() const { return CV_MAT_DEPTH(type); }
  [[nodiscard]] int channels() const { return CV_MAT_CN(type); }
  [[nodiscard]] double bytes() const { return 1.0 * size.width * size.height * CV_ELEM_SIZE(type); }

  [[nodiscard]] Shape with_size(cv::Size other) const { return {other, type}; }
  [[nodiscard]] Shape with_type(int other) const { return {size, other}; }
  [[nodiscard]] Shape with_depth(int other) const { return {size, CV_MAKETYPE(other, channels())}; }
  [[nodiscard]] Shape with_channels(int other) const { return {size, CV_MAKETYPE(depth(), other)}; }

  /// Each side times `factor`, rounded as cv::resize rounds it, and at least one pixel.
  [[nodiscard]] Shape scaled(double factor) const;
};

/// The longest side that a size may have.
inline constexpr int max_side = 65536;

/// `1920x1080`, width first. The parsers throw UsageError.
std::string format_size(cv::Size size);
cv::Size parse_size(std::string_view text);

/// `8UC3`. The parser also takes `CV_8UC3`, `8U` for one channel, and lower case.
std::string format_type(int type);
int parse_type(std::string_view text);

}  // namespace oclperf
