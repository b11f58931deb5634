// An image in a buffer of its own, which lies between guard bytes within a larger one.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf {

class GuardedImage {
 public:
  /// The image's buffer has `slack` more bytes at its end, which may be read and not written.
  GuardedImage(cv::Size size, int type, std::size_t slack);

  /// Continuous, and at offset 0.
  [[nodiscard]] const cv::UMat& image() const { return image_; }

  /// How many guard bytes were overwritten, and where; empty if none was.
  [[nodiscard]] std::string damage() const;

 private:
  std::size_t bytes_;
  std::size_t guard_bytes_;
  cv::UMat whole_;
  cv::UMat image_;
};

}  // namespace oclperf
