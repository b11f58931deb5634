// cv::integral, from 8UC1 to 32SC1.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// The sizes of the two 32SC1 images that it works in.
cv::Size integral_columns(cv::Size image);
cv::Size integral_lines(cv::Size image);

void integral(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& columns,
              const cv::UMat& lines);

}  // namespace oclperf::kernels
