// Kernels that the benchmark times and the library does not offer: operations that OpenCV lacks,
// and plain variants. Each throws NoKernel for what it does not take.
#pragma once

#include <oclperf/kernels.hpp>

namespace oclperf::kernels {

/// Simple kernels that show what each way of getting a weight costs on a device.
enum class BilateralVariant { lut, exp_int, exp_float, exp_float4 };

/// For 8UC1; `exp_float` also takes 8UC3.
void bilateral_variant(const cv::UMat& src, cv::UMat& dst, int d, double sigma_color,
                       double sigma_space, int border, BilateralVariant variant);

/// Of the bilateral filter's round window: from `d`, or from `sigma_space` if `d` is not positive.
int bilateral_radius(int d, double sigma_space);

/// A warp that makes four pixels a work-item, for 8UC1 and a constant border of zeros. `forward`
/// has two rows, or three in perspective.
void warp_cols4(const cv::UMat& src, cv::UMat& dst, cv::InputArray forward, int interpolation);

/// The running sum down each column of floats.
void column_sum(const cv::UMat& src, cv::UMat& dst);

/// `x`^2 + `y`^2, of floats of one shape.
void magnitude_sqr(const cv::UMat& x, const cv::UMat& y, cv::UMat& dst);

struct MeanShiftParams {
  static constexpr int largest_sp = 127;

  int sp = 5;  ///< in range is a square of this radius, clipped to the image,
  int sr = 6;  ///< and a distance in colour of at most this
  int steps = 5;

  /// Why the operation does not take these values or this image; null if it does.
  [[nodiscard]] const char* refusal(cv::Size size, int type, bool with_ends) const;
};

/// From each pixel, moves to the mean position and colour, by integer division, of the pixels in
/// range, until a step changes little. `src` is 8UC4, and alpha is copied. `ends`, unless it is
/// empty, is 16SC2 and receives the final positions.
void mean_shift(const cv::UMat& src, cv::UMat& dst, const cv::UMat& ends,
                const MeanShiftParams& params);

}  // namespace oclperf::kernels
