// Resampling of bytes at any positions.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// `scale` is output pixels for each source pixel, across and down.
void resize_freely(Call& call, cv::Size size, cv::Vec2d scale, int interpolation);

/// OpenCV keeps a position in 16 bits, and refuses larger images.
inline void require_short_sides(cv::Size size) {
  require(size.width < SHRT_MAX && size.height < SHRT_MAX, "a side is 32767 or more");
}

}  // namespace oclperf::kernels
