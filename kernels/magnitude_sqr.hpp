// The squared length of vectors, on the device.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// `dst` = `x`^2 + `y`^2. All three are floats, of one shape.
void magnitude_sqr(const cv::UMat& x, const cv::UMat& y, const cv::UMat& dst);

}  // namespace oclperf::kernels
