// A linear affine warp. A work-item gives four pixels of a row, and stores them at once.

#include "sampling.clh"

kernel void warp_quads(global const uchar* src, global uchar4* dst, int width, int height,
                       constant float* inverse) {
  const int y = get_global_id(1);
  uchar quad[4];
  for (int i = 0; i < 4; ++i) {
    const int x = 4 * get_global_id(0) + i;
    const float2 from = (float2)(inverse[0], inverse[3]) * (float)x +
                        (float2)(inverse[1], inverse[4]) * (float)y +
                        (float2)(inverse[2], inverse[5]);
    quad[i] = sample_linear(src, (int2)(width, height), from);
  }
  dst[y * get_global_size(0) + get_global_id(0)] = vload4(0, quad);
}
