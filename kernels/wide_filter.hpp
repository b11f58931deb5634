// Weighted sums of bytes over a window too large for the stencil skeleton.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

namespace oclperf::kernels {

/// `params` are what to add, and then `taps` by `taps` weights, line by line.
void wide_filter(const cv::UMat& src, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border);

}  // namespace oclperf::kernels
