// Mean shift in position and colour, on the device.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

struct MeanShiftParams {
  static constexpr int largest_sp = 127;

  int sp = 5;  ///< in range is a square of this radius, clipped to the image,
  int sr = 6;  ///< and a distance in colour of at most this
  int steps = 5;

  /// Throws Unsupported for values or an image that the operation does not take.
  void require_valid(cv::Size size, int type, bool with_ends) const;
};

/// From each pixel, moves to the mean position and colour, by integer division, of the pixels in
/// range, until a step changes little. `src` and `dst` are 8UC4, and alpha is copied. `ends`,
/// unless it is empty, is 16SC2 and receives the final positions.
void mean_shift(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& ends,
                const MeanShiftParams& params);

}  // namespace oclperf::kernels
