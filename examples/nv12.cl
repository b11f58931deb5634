// BGR to NV12 as camera stacks call it: two buffers, and every size fixed at compile time.
// A work-item converts a block of 4x4 pixels, as four cells of 2x2 that each give one U and one V.

#define BYTES_A_PIXEL 3

// BT.601 in 256ths, for blue, green and red.
int weighed(int3 bgr, int3 weights) {
  return bgr.x * weights.x + bgr.y * weights.y + bgr.z * weights.z;
}

kernel void bgr_to_nv12(global const uchar* bgr, global uchar* nv12) {
  global uchar* chroma = nv12 + WIDTH * HEIGHT;
  for (int cell = 0; cell < 4; ++cell) {
    const int u = 2 * get_global_id(0) + cell % 2;
    const int v = 2 * get_global_id(1) + cell / 2;
    if (u >= UV_WIDTH || v >= UV_HEIGHT) continue;
    int3 sum = 0;
    for (int i = 0; i < 4; ++i) {
      const int x = 2 * u + i % 2;
      const int y = 2 * v + i / 2;
      const int at = min(y * RGB_STRIDE + x * BYTES_A_PIXEL, RGB_SIZE - BYTES_A_PIXEL);
      const int3 pixel = convert_int3(vload3(0, bgr + at));
      nv12[y * WIDTH + x] = 16 + ((weighed(pixel, (int3)(25, 129, 66)) + 128) >> 8);
      sum += pixel;
    }
    const int2 uv =
        (int2)(weighed(sum, (int3)(112, -74, -38)), weighed(sum, (int3)(-18, -94, 112)));
    vstore2(convert_uchar2(128 + ((uv + 512) >> 10)), v * UV_WIDTH + u, chroma);
  }
}
