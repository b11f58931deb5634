// cv::matchTemplate by cv::TM_CCORR or cv::TM_CCORR_NORMED, for 8U and 32F.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

void correlate(const cv::UMat& src, const cv::UMat& pattern, const cv::UMat& dst, bool normed);

}  // namespace oclperf::kernels
