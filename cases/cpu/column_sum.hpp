// The running sum down each column, on all cores.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::cpu_kernels {

/// As kernels::column_sum.
void column_sum(const cv::Mat& src, cv::Mat dst);

}  // namespace oclperf::cpu_kernels
