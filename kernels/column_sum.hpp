// The running sum down each column, on the device.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// Both are floats, of one shape.
void column_sum(const cv::UMat& src, const cv::UMat& dst);

}  // namespace oclperf::kernels
