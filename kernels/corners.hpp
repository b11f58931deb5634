// cv::cornerHarris and cv::cornerMinEigenVal, from 8UC1 or 32FC1 to 32FC1.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

namespace oclperf::kernels {

struct CornerParams {
  int block = 0;  ///< up to 9
  int ksize = 0;
  int border = cv::BORDER_DEFAULT;
  std::optional<double> harris_k;  ///< none for the smaller eigenvalue
};

void corners(const cv::UMat& src, const cv::UMat& dst, const CornerParams& params);

}  // namespace oclperf::kernels
