// A frame to a network's input. A work-item makes one pixel of all three planes, and converts only
// the four pixels that it reads. Writing 12 bytes a pixel bounds it.

#include "common/image.clh"
#include "pipelines/bilinear.clh"

// BT.601 in limited range, times 2^20. Each pixel is rounded and clamped before it is mixed.
INLINE float3 nv12_floats(Source src, int x, int y) {
  const int2 uv = convert_int2(vload2(0, source_at(src, x & ~1, src.rows + y / 2))) - 128;
  const int luma = max(*source_at(src, x, y) - 16, 0) * 1220542 + (1 << 19);
  const int3 chroma = (int3)(2116026 * uv.x, -409993 * uv.x - 852492 * uv.y, 1673527 * uv.y);
  return convert_float3(clamp((luma + chroma) >> 20, (int3)0, (int3)255));
}

// `place` is the picture's left, top, width and height in the square.
kernel GROUP_SIZE void letterbox(READS(src), WRITES(dst), int4 place) {
  const Source src = {
      src_base + src_offset, src_step, 0, 0, src_cols, NV12 ? src_rows / 3 * 2 : src_rows};
  const Target dst = TARGET(dst);
  const int x = get_global_id(0), y = get_global_id(1), side = dst.cols;
  if (x >= side || y >= side) return;
  float3 bgr = 114;
  if ((uint)(x - place.x) < (uint)place.z && (uint)(y - place.y) < (uint)place.w) {
    const Taps across = taps_at(x - place.x, src.cols, place.z);
    const Taps down = taps_at(y - place.y, src.rows, place.w);
    bgr = NV12 ? BILINEAR(nv12_floats, src, across, down) : BILINEAR(bgr_floats, src, across, down);
  }
  bgr *= 1.0f / 255;
  target_floats(dst, y)[x] = bgr.z;
  target_floats(dst, side + y)[x] = bgr.y;
  target_floats(dst, 2 * side + y)[x] = bgr.x;
}
