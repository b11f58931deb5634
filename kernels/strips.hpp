// How the kernels that include lines.clh divide an image among work-items.
#pragma once

#include <string>

#include "harness/device/launch.hpp"

namespace oclperf::kernels {

/// What a kernel wants of a work-item, where no tuning says otherwise.
struct StripWish {
  int bytes = 8;          ///< of a source line
  int pixels_across = 1;  ///< source pixels that must stay together
  int spare_lines = 0;    ///< that it reads before its first result
};

struct Strips {
  Grid grid;
  int rows = 0;         ///< steps a work-item
  std::string options;  ///< with those of image.clh
};

/// For a walk of `steps` down the columns of `src`.
Strips plan_strips(const cv::UMat& src, const cv::UMat& dst, int border, int steps, StripWish wish);

}  // namespace oclperf::kernels
