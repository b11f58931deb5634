// Launches the Gaussian of grey bytes by dot products, which is faster than the linear filter.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// `weights`, a column of floats, are 256ths below 1, and the same across and down. It reads
/// nothing around a region.
void grey_gaussian(Call& call, const cv::Mat_<float>& weights, int border);

}  // namespace oclperf::kernels
