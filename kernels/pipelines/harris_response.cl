// Planar RGB to Harris's response, on a tile of grey. A work-item keeps two rows of grey and two of
// summed products in registers as it walks down. Memory sees 16 bytes a pixel, and that bounds it.

#define RADIUS 2

#include "common/image.clh"
#include "pipelines/planar.clh"

typedef struct {
  float4 xx, xy, yy;
} Products;

INLINE float4 sums_of_three(const float* six) {
  return vload4(0, six) + vload4(0, six + 1) + vload4(0, six + 2);
}

// Of row y, from three rows of grey, summed across. The chain reflects the products at the rim,
// and this kernel the grey: that turns one derivative round, which is undone here.
INLINE Products products_of(Source src, int x, int y, const float* above, const float* grey,
                            const float* below) {
  float xx[6], xy[6], yy[6];
#pragma unroll
  for (int i = 0; i < 6; ++i) {
    const float dx =
        (above[i + 2] - above[i]) + 2 * (grey[i + 2] - grey[i]) + (below[i + 2] - below[i]);
    const float dy =
        (below[i] - above[i]) + 2 * (below[i + 1] - above[i + 1]) + (below[i + 2] - above[i + 2]);
    const bool turned = ((uint)(x + i - 1) >= (uint)src.cols) != ((uint)y >= (uint)src.rows);
    xx[i] = dx * dx;
    xy[i] = turned ? -dx * dy : dx * dy;
    yy[i] = dy * dy;
  }
  const Products sums = {sums_of_three(xx), sums_of_three(xy), sums_of_three(yy)};
  return sums;
}

kernel GROUP_SIZE void harris_response(READS(src), WRITES(dst), float k) {
  local GreyTile tile;
  const Source src = PLANAR_SOURCE(src);
  const Target dst = TARGET(dst);
  Quad own[ROWS];
  stage_grey(src, tile, own);
  const int x = get_global_id(0) * 4, top = get_global_id(1) * ROWS;
  if (x >= src.cols) return;

  float above[12], grey[12], below[12];
  read_grey(tile, -2, above);
  read_grey(tile, -1, grey);
  Products two = {0, 0, 0}, last = {0, 0, 0};  // of the last two rows together, and of the last
#pragma unroll
  for (int row = -1; row <= ROWS; ++row) {
    const int y = top + row;
    read_grey(tile, row + 1, below);
    const Products now = products_of(src, x, y, above + 2, grey + 2, below + 2);
    const float4 xx = two.xx + now.xx, xy = two.xy + now.xy, yy = two.yy + now.yy;
    if (row > 0 && y <= src.rows)
      write_four(dst, x, y - 1, xx * yy - xy * xy - k * (xx + yy) * (xx + yy));
    two.xx = last.xx + now.xx, two.xy = last.xy + now.xy, two.yy = last.yy + now.yy;
    last = now;
#pragma unroll
    for (int i = 0; i < 12; ++i) above[i] = grey[i], grey[i] = below[i];
  }
}
