// Mean shift in position and colour, on all cores.
#pragma once

#include <opencv2/core/mat.hpp>

#include "kernels/extras.hpp"

namespace oclperf::cpu_kernels {

/// As kernels::mean_shift.
void mean_shift(const cv::Mat& src, cv::Mat dst, cv::Mat ends,
                const kernels::MeanShiftParams& params);

}  // namespace oclperf::cpu_kernels
