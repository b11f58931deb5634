// Affine and perspective warps on the device, with the meaning of cv::warpAffine and
// cv::warpPerspective.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

struct WarpParams {
  cv::Matx33d inverse;  ///< from output to source; affine if its last row is (0, 0, 1)
  int interpolation;    ///< cv::INTER_NEAREST, INTER_LINEAR or INTER_CUBIC
  int border;
  cv::Scalar border_value{};
};

/// For 8UC1 and 8UC4. `dst` may have any size.
void warp(const cv::UMat& src, const cv::UMat& dst, const WarpParams& params);

/// A simple kernel that makes four pixels a work-item. For 8UC1 and the constant border.
void warp_cols4(const cv::UMat& src, const cv::UMat& dst, const WarpParams& params);

}  // namespace oclperf::kernels
