// A linear affine warp. A work-item gives four pixels of a row, and stores them at once.

#include "sampling.clh"

// OpenCV rounds what a column and what a row adds to a position separately, to 1024ths of a pixel.
// The exact position would fall on another 32nd in one pixel of fifty, and fail the check.
int2 in_1024ths(float2 at) { return convert_int2_rte(at * 1024); }

kernel void warp_quads(global const uchar* src, global uchar4* dst, int width, int height,
                       constant float* inverse) {
  const int y = get_global_id(1);
  const int2 of_row =
      in_1024ths((float2)(inverse[1], inverse[4]) * (float)y + (float2)(inverse[2], inverse[5]));
  uchar quad[4];
  for (int i = 0; i < 4; ++i) {
    const float x = 4 * get_global_id(0) + i;
    const int2 from = of_row + in_1024ths((float2)(inverse[0], inverse[3]) * x);
    quad[i] = sample_linear(src, (int2)(width, height), (from + 16) >> 5);
  }
  dst[y * get_global_size(0) + get_global_id(0)] = vload4(0, quad);
}
