// Poison: what an output holds before a checked call, so that an unwritten element shows.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf {

/// Two poisons that differ in every element. A right result may equal the first by chance (an
/// allowed outlier can have any value), but then does not follow it to the second.
enum class Poison { first, second };

/// Fills `target`, shaped like `expected`, with values far from it: NaNs, or integers at least a
/// quarter of the type's range away.
void fill_with_poison(const cv::Mat& expected, Poison poison, cv::Mat& target);

/// A count of elements of an image, and the position of the first.
struct Spots {
  std::size_t count = 0;
  cv::Point first;
};

/// The elements of `image` that hold the first poison for `expected`. With `rerun`, only those that
/// hold something else there.
Spots find_poison(const cv::Mat& image, const cv::Mat& expected, const cv::Mat& rerun = {});

/// The pixels in which two images of one shape differ by any bit, apart from those in `ignored`.
Spots find_changes(const cv::Mat& a, const cv::Mat& b, cv::Rect ignored = {});

}  // namespace oclperf
