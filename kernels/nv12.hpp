// BGR to NV12 on the device.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// Where a 2x2 block's chroma comes from: its top-left pixel, or its mean.
enum class Chroma { corner, average };

/// `src` is 8UC3 with even sides; `dst` is 8UC1, as wide and one and a half times as high.
void nv12(const cv::UMat& src, const cv::UMat& dst, Chroma chroma);

}  // namespace oclperf::kernels
