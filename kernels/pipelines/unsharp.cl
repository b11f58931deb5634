// Sharpens planar RGB, on a tile of grey. A work-item keeps its own pixels in registers, so memory
// sees 24 bytes a pixel, and that bounds it.

#define RADIUS 3

#include "common/image.clh"
#include "pipelines/planar.clh"

// `weights` are those at a distance of 0, 1, 2 and 3.
INLINE float4 blur_of(const float4* seven, float4 weights) {
  return seven[3] * weights.x + (seven[2] + seven[4]) * weights.y +
         (seven[1] + seven[5]) * weights.z + (seven[0] + seven[6]) * weights.w;
}

kernel GROUP_SIZE void unsharp(READS(src), WRITES(dst), float4 weights) {
  local GreyTile tile;
  const Source src = PLANAR_SOURCE(src);
  const Target dst = TARGET(dst);
  Quad own[ROWS];
  stage_grey(src, tile, own);
  const int x = get_global_id(0) * 4, top = get_global_id(1) * ROWS;
  if (x >= src.cols) return;

  float4 across[ROWS + 2 * RADIUS];
#pragma unroll
  for (int line = 0; line < ROWS + 2 * RADIUS; ++line) {
    float twelve[12];
    read_grey(tile, line - RADIUS, twelve);
    float4 shifted[7];
#pragma unroll
    for (int i = 0; i < 7; ++i) shifted[i] = vload4(0, twelve + 1 + i);
    across[line] = blur_of(shifted, weights);

    const int row = line - 2 * RADIUS;
    if (row < 0 || top + row >= src.rows) continue;
    const float4 grey = grey_of(own[row]);
    const float4 ratio = (2 * grey - blur_of(across + row, weights)) / grey;
#pragma unroll
    for (int c = 0; c < 3; ++c) write_four(dst, x, c * src.rows + top + row, own[row][c] * ratio);
  }
}
