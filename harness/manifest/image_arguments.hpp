// OpenCL images and samplers, for a kernel that takes them where the case has buffers.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

namespace oclperf {

struct SamplerSettings {
  bool normalized_coordinates;
  unsigned addressing;
  unsigned filter;
};

/// By default: pixel coordinates, clamp_to_edge and nearest. Throws UsageError.
SamplerSettings sampler_settings(const std::vector<std::string>& words);

/// Whether a kernel reads or writes an image parameter as integers, and not as floats. None if its
/// source does both to images of other names, and neither to this one.
std::optional<bool> is_integer_image(std::string_view source, const std::string& kernel,
                                     const std::string& parameter);

/// An image2d_t that stands in for a continuous buffer. Three channels are given a fourth.
class ImageCopy {
 public:
  /// Throws Unsupported if the device has no such image.
  ImageCopy(const cv::UMat& like, bool integers);

  void copy_from(const cv::UMat& buffer) const;
  void copy_to(const cv::UMat& buffer) const;

  /// The cl_mem.
  [[nodiscard]] void* handle() const { return image_.get(); }

 private:
  std::shared_ptr<void> image_;
};

}  // namespace oclperf
