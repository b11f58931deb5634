// cv::copyMakeBorder, for 8U with one to four channels.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// `src` goes to `corner` in `dst`, whose size gives the other two margins.
void make_border(const cv::UMat& src, const cv::UMat& dst, cv::Point corner, int border,
                 const cv::Scalar& value);

}  // namespace oclperf::kernels
