// The layouts in which a kernel may want an image, other than OpenCV's interleaved one.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "harness/case/shape.hpp"

namespace oclperf {

class PixelLayout {
 public:
  /// Of an image of this type. Throws UsageError for an unknown word, or one that does not fit it.
  PixelLayout(const std::vector<std::string>& words, int type);

  /// Whether the bytes differ from those of the case's image.
  [[nodiscard]] bool rearranges() const { return swap_rb_ || rgba_ || planar_ || float_; }

  /// As an image2d_t, whether it is read as integers or as floats from 0 to 1; if a word says so.
  [[nodiscard]] std::optional<bool> integer_image() const { return integer_image_; }

  /// Planes lie one below the other.
  [[nodiscard]] Shape shape_for(Shape shape) const;

  /// Both images are continuous.
  [[nodiscard]] cv::Mat from_case(const cv::Mat& image) const;
  [[nodiscard]] cv::Mat to_case(const cv::Mat& image) const;

 private:
  [[nodiscard]] double unit() const;

  int type_;
  bool swap_rb_ = false;
  bool rgba_ = false;
  bool planar_ = false;
  bool float_ = false;
  bool normalized_ = false;
  std::optional<bool> integer_image_;
};

}  // namespace oclperf
