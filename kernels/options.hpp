// The build options and arguments that image.clh expects of every launcher.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf::kernels {

/// `src`, or if `dst` lies in the same buffer, the same region of a copy of that buffer.
cv::UMat apart_from(const cv::UMat& dst, const cv::UMat& src);

/// The power of two, up to 16, that divides the address of every row.
int row_alignment(const cv::UMat& image);

/// Describes the images, the border and the work-group to a kernel. Throws Unsupported for a border
/// other than constant, replicate, reflect, reflect101 or wrap.
std::string image_options(const cv::UMat& src, const cv::UMat& dst, int border, cv::Size group);

/// Tells instructions.clh whether to use NVIDIA's instructions, or the portable ones beside them.
std::string instruction_options();

/// The pixels that a filter of `radius` may read, as left, top, columns and rows. Like OpenCV's
/// filters, ours see what surrounds a region of interest, unless the border is BORDER_ISOLATED.
std::array<int, 4> readable_extent(const cv::UMat& src, int radius, int border);

/// All of the image that `src` is a region of, unless the border is BORDER_ISOLATED.
inline std::array<int, 4> whole_extent(const cv::UMat& src, int border) {
  return readable_extent(src, 1 << 28, border);
}

/// Throws Unsupported with `reason` unless `condition` holds.
void require(bool condition, const char* reason);

}  // namespace oclperf::kernels
