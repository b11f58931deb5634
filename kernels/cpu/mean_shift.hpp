// Mean shift in position and colour, on all cores.
#pragma once

#include <opencv2/core/mat.hpp>

#include "kernels/mean_shift.hpp"

namespace oclperf::kernels::cpu {

/// As kernels::mean_shift.
void mean_shift(const cv::Mat& src, cv::Mat dst, cv::Mat ends, const MeanShiftParams& params);

}  // namespace oclperf::kernels::cpu
