// How the kernels that include lines.clh divide an image among work-items.
#pragma once

#include <optional>
#include <string>

#include "harness/device/launch.hpp"

namespace oclperf::kernels {

/// How a strip is walked by a kernel that arithmetic bounds.
struct LongWalk {
  int most_rows;
  int ahead;  ///< lines being loaded while one is used
  int unroll;
};

/// What a kernel wants of a work-item on a GPU, where no tuning says otherwise.
struct StripWish {
  int bytes = 16;                       ///< of a source line
  int step = 1;                         ///< source pixels, across and down, that give one result
  int spare_steps = 0;                  ///< before its first result
  std::optional<LongWalk> long_walk{};  ///< none if memory bounds the kernel
};

struct Strips {
  Grid grid;
  std::string options;  ///< with those of image.clh
};

/// For a walk of `steps` down the columns of `src`.
Strips plan_strips(const cv::UMat& src, const cv::UMat& dst, int border, int steps,
                   const StripWish& wish);

}  // namespace oclperf::kernels
