// Copies an 8-bit image into a larger one, and fills the rim. A work-item writes CHUNKS pieces of
// 16 bytes, one below the other. They are aligned in memory wherever their row starts, and are put
// together from aligned words of the source. Bound by memory.

#include "common/image.clh"

// The bytes of a row of `dst` from `start` on, where some are not plain copies, or are not there.
INLINE void write_rim(Source src, Target dst, int start, int y, int2 corner, uint fill) {
#if CN == 4 && DST_ALIGN >= 4
  uint pixels[4];
#pragma unroll
  for (int i = 0; i < 4; ++i)
    pixels[i] = pixel_anywhere(src, start / 4 + i - corner.x, y - corner.y, fill);
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    if ((uint)(start / 4 + i) < (uint)dst.cols)
      *(global uint*)target_at(dst, start / 4 + i, y) = pixels[i];
  }
#else
  uchar bytes[16];
  const int line = border_index(y - corner.y - src.top, src.rows);
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    const int at = max(start + i, 0);
    const int column = border_index(at / CN - corner.x - src.left, src.cols);
    bytes[i] = (column | line) < 0 ? fill >> at % CN * 8
                                   : source_at(src, column + src.left, line + src.top)[at % CN];
  }
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    if ((uint)(start + i) < (uint)(dst.cols * CN)) target_at(dst, 0, y)[start + i] = bytes[i];
  }
#endif
}

kernel GROUP_SIZE void make_border(READS(src), int4 extent, WRITES(dst), int2 corner, uint fill) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  // Intel's CPU runtime stores pieces that it should skip, if their words are undefined.
  uint words[CHUNKS][5] = {{0}};
  int starts[CHUNKS], shifts[CHUNKS];
#pragma unroll
  for (int k = 0; k < CHUNKS; ++k) {
    const int y = get_global_id(1) * CHUNKS + k;
    starts[k] = (int)get_global_id(0) * 16 - ((dst_offset + y * dst.step) & 15);
    shifts[k] = -1;
    const int line = border_index(y - corner.y - src.top, src.rows);
    const int from = starts[k] - corner.x * CN;
    const bool plain = line >= 0 && y < dst.rows && from >= max(src.left, -corner.x) * CN &&
                       from + 20 <= (src.left + src.cols) * CN && starts[k] + 16 <= dst.cols * CN;
    if (!plain) continue;
    const int at = src_offset + (line + src.top) * src.step + from;
    shifts[k] = at % 4 * 8;
#pragma unroll
    for (int i = 0; i < 5; ++i) words[k][i] = ((global const uint*)src_base)[at / 4 + i];
  }
  // The rim comes next, so that the latencies of its loads and of those above overlap.
#pragma unroll
  for (int k = 0; k < CHUNKS; ++k) {
    const int y = get_global_id(1) * CHUNKS + k;
    if (shifts[k] < 0 && y < dst.rows && starts[k] < dst.cols * CN) {
      write_rim(src, dst, starts[k], y, corner, fill);
    }
  }
#pragma unroll
  for (int k = 0; k < CHUNKS; ++k) {
    if (shifts[k] < 0) continue;
    uint piece[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) piece[i] = upsample(words[k][i + 1], words[k][i]) >> shifts[k];
    const int y = get_global_id(1) * CHUNKS + k;
    *(global uint4*)(target_at(dst, 0, y) + starts[k]) =
        (uint4)(piece[0], piece[1], piece[2], piece[3]);
  }
}
