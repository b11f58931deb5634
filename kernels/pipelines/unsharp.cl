// Sharpens planar RGB. A work-item keeps seven rows of grey, blurred across, in registers as it
// walks down. It reads a pixel again when it is due, from the cache: memory sees 24 bytes a pixel.

#include "common/image.clh"
#include "pipelines/planar.clh"

// `weights` are those at a distance of 0, 1, 2 and 3.
INLINE float4 blur_of(const float4* seven, float4 weights) {
  return seven[3] * weights.x + (seven[2] + seven[4]) * weights.y +
         (seven[1] + seven[5]) * weights.z + (seven[0] + seven[6]) * weights.w;
}

INLINE float4 up_to_four_at(Source src, int x, int y) {
  if (x + 4 <= src.cols) return four_at(src, x, y);
  const int last = src.cols - 1;
  return (float4)(one_at(src, x, y), one_at(src, min(x + 1, last), y),
                  (float2)one_at(src, min(x + 2, last), y));
}

kernel GROUP_SIZE void unsharp(READS(src), WRITES(dst), float4 weights) {
  const Source src = PLANAR_SOURCE(src);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * 4, top = get_global_id(1) * ROWS;
  if (x >= src.cols || top >= src.rows) return;
  float4 across[7] = {0};
  const int end = min(top + ROWS, src.rows);
  for (int y = top - 6; y < end; ++y) {
    float row[12];
    read_grey(src, x, y + 3, 4, row);
    float4 shifted[7];
#pragma unroll
    for (int i = 0; i < 7; ++i) shifted[i] = vload4(0, row + 1 + i);
#pragma unroll
    for (int i = 0; i < 6; ++i) across[i] = across[i + 1];
    across[6] = blur_of(shifted, weights);
    if (y < top) continue;

    float4 planes[3];
#pragma unroll
    for (int c = 0; c < 3; ++c) planes[c] = up_to_four_at(src, x, c * src.rows + y);
    const float4 grey = GREY(planes[0], planes[1], planes[2]);
    const float4 ratio = (2 * grey - blur_of(across, weights)) / grey;
#pragma unroll
    for (int c = 0; c < 3; ++c) write_four(dst, x, c * src.rows + y, planes[c] * ratio);
  }
}
