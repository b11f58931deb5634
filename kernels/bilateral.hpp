// The bilateral filter on the device, with the arguments and the meaning of cv::bilateralFilter.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

struct BilateralParams {
  int d;
  double sigma_color;
  double sigma_space;
  int border;

  /// Of the round window: from `d`, or from `sigma_space` if `d` is not positive.
  [[nodiscard]] int radius() const;
};

/// For 8UC1 and 8UC3.
void bilateral(const cv::UMat& src, const cv::UMat& dst, const BilateralParams& params);

/// Simple kernels that show what each way of getting a weight costs on a device.
enum class BilateralVariant { lut, exp_int, exp_float, exp_float4 };

/// For 8UC1; `exp_float` also takes 8UC3.
void bilateral(const cv::UMat& src, const cv::UMat& dst, const BilateralParams& params,
               BilateralVariant variant);

}  // namespace oclperf::kernels
