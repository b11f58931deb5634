// The squared length of vectors, on all cores.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::cpu_kernels {

/// As kernels::magnitude_sqr.
void magnitude_sqr(const cv::Mat& x, const cv::Mat& y, cv::Mat dst);

}  // namespace oclperf::cpu_kernels
