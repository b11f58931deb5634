// cv::equalizeHist.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// The size of the 32SC1 image that it works in: a histogram for each work-group.
inline const cv::Size equalize_parts(256, 512);

void equalize(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& parts);

}  // namespace oclperf::kernels
