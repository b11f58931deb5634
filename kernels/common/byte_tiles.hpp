// Divides an image of bytes into the tiles of common/byte_tile.clh, one for each work-group.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// What a kernel wants of a work-item on a large image, where no tuning says otherwise.
struct ByteTileConfig {
  int radius;
  int words = 2;
  int most_rows = 8;
  int tiles_held = 1;  ///< in local memory at once
};

/// What common/byte_tile.clh needs to know.
struct ByteTileOptions {
  ImageOptions image;
  int ptx;
  int radius;
  int words;
  int rows;
  bool ragged;
  bool tall;
  bool unrolls;

  void define(Macros& macros) const;
};

struct ByteTiles {
  Grid grid;
  ByteTileOptions options;
};

/// The tiles have the size and the channels of `dst`.
ByteTiles plan_byte_tiles(Call& call, const cv::UMat& dst, int border,
                          const ByteTileConfig& config);

}  // namespace oclperf::kernels
