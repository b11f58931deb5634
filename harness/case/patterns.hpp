// Input patterns: contents that expose the mistakes which mild noise hides.
#pragma once

#include <cstdint>
#include <limits>
#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf {

enum class InputPattern {
  usual,         ///< what the case itself generates
  full,          ///< noise over the whole range
  zeros,         ///< or the value nearest to zero that the operation takes
  white,         ///< the top of the range
  low_contrast,  ///< noise from 120 to 123, in a byte's scale
  checker,       ///< the two ends of the range, pixel by pixel
  ramp,          ///< from the bottom at one corner to the top at the opposite one
  impulse,       ///< zeros, but for one white pixel
  // Only the check uses these two. No axis takes them.
  steps,  ///< the two ends of the range, in random blocks of many sizes
  faint,  ///< floats near the least size of the range
};

/// The values of the `pattern` axis come first among these.
inline constexpr int axis_pattern_count = 8;

std::string to_string(InputPattern pattern);

/// The sizes of the floats in a pattern.
inline constexpr double least_float = 1e-3;
inline constexpr double largest_float = 1e4;

/// The values for which an operation is defined, both ends included.
struct Domain {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  /// The part that patterns use in an image of this depth.
  [[nodiscard]] Domain for_depth(int depth) const;
};

/// Fills every channel of an image, within `domain`. `pattern` must not be `usual`.
void fill_with_pattern(cv::Mat& image, InputPattern pattern, Domain domain, std::uint64_t seed);

}  // namespace oclperf
