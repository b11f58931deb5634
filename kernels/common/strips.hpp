// Divides an image into the strips of common/strip.clh, one for each work-item.
#pragma once

#include <optional>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// For a compute-bound kernel, whose strips are tall and only partly unrolled.
struct LoopUnrolling {
  int most_rows;
  int prefetch_rows;
  int unroll;
};

/// What a kernel wants of a work-item on a GPU, where no tuning says otherwise.
struct StripConfig {
  int bytes = 16;     ///< of a source row
  int stride = 1;     ///< source pixels, across and down, that give one result
  int halo_rows = 0;  ///< that are read before its first result
  std::optional<LoopUnrolling> unrolling{};  ///< none for a memory-bound kernel
  int most_resident_rows = 16;               ///< of a memory-bound kernel
  const char* rows_parameter = "rows";
};

/// What common/strip.clh needs to know.
struct StripOptions {
  ImageOptions image;
  bool ptx;
  int pixels;  ///< across a strip
  int rows;
  int prefetch_rows;
  int unroll;
  cv::Size source;

  void define(Macros& macros) const;
};

struct Strips {
  Grid grid;
  StripOptions options;
};

/// For `steps` steps down the columns of the call's source.
Strips plan_strips(Call& call, const cv::UMat& dst, int border, int steps,
                   const StripConfig& config);

}  // namespace oclperf::kernels
