// Moves whole buffers between host and device, and allocates page-locked host memory.
//
// These go straight to OpenCL. Mat::copyTo would not do: once OpenCV holds a host copy of a UMat,
// it reads and writes that copy and leaves the real transfer for later.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>

namespace oclperf {

/// A continuous image in device memory. Throws if OpenCV put it anywhere else.
cv::UMat allocate_on_device(cv::Size size, int type);

/// Both images are continuous and of one shape. They return when the bytes have arrived.
void upload(const cv::Mat& from, const cv::UMat& to);
void download(const cv::UMat& from, cv::Mat& to);
void copy_on_device(const cv::UMat& from, const cv::UMat& to);

/// Maps a continuous image for the host to write or to read, lets `use` see it, and unmaps it.
void with_mapping(const cv::UMat& image, cv::AccessFlag access,
                  const std::function<void(cv::Mat)>& use);

/// Sets every byte of a continuous image.
void fill_bytes(const cv::UMat& image, unsigned char value);

/// The cl_mem of an image, to recognise it in a trace.
const void* buffer_of(const cv::UMat& image);

/// A host image in page-locked memory, which the device reaches without a staging copy.
class PinnedImage {
 public:
  PinnedImage(cv::Size size, int type);
  [[nodiscard]] cv::Mat mat() const { return mat_; }

 private:
  std::shared_ptr<void> mapping_;
  cv::Mat mat_;
};

}  // namespace oclperf
