// Changes of scale, and resampling by a map, with the meaning of OpenCV's functions. They take 8U
// with one to four channels; the pyramids, and resizing by exactly 2 or a half, also 32F.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// To the size of `dst`. Only cv::INTER_LINEAR.
void resize(const cv::UMat& src, const cv::UMat& dst, int interpolation);

/// `x` and `y` are 32FC1. Only cv::INTER_LINEAR; a constant border is zero.
void remap(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& x, const cv::UMat& y,
           int interpolation, int border);

void pyr_down(const cv::UMat& src, const cv::UMat& dst, int border);
void pyr_up(const cv::UMat& src, const cv::UMat& dst);

}  // namespace oclperf::kernels
