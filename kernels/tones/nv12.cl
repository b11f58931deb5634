// BGR to NV12, BT.601 limited range.
//
// A work-item converts PIXELS columns of two rows: whole words in, whole words out. The work is a
// few integer operations a byte, so memory bandwidth bounds it: 4.5 bytes move for every pixel.
// AVERAGE takes chroma from the mean of a 2x2 block, else from its top-left pixel.

#include "common/image.clh"

// The weights of BT.601 to three decimals, times 2^20. Sums are scaled on to 2^24, so that a
// result is the top byte of a word and needs no shift; negative terms wrap around harmlessly.
#define SUM(b, g, r, weight_b, weight_g, weight_r, scale, bias)              \
  ((b) * (uint)((weight_b) * (scale)) + (g) * (uint)((weight_g) * (scale)) + \
   (r) * (uint)((weight_r) * (scale)) + ((uint)(bias) << 24) + (1u << 23))

INLINE uchar top_byte(uint word) { return as_uchar4(word).w; }

INLINE uchar luma(uint3 p) { return top_byte(SUM(p.x, p.y, p.z, 102760, 528482, 269484, 16, 16)); }

INLINE uchar2 chroma(uint3 top_left, uint3 top_right, uint3 bottom_left, uint3 bottom_right) {
  const uint3 p = AVERAGE ? top_left + top_right + bottom_left + bottom_right : top_left;
  const int scale = AVERAGE ? 4 : 16;
  return (uchar2)(top_byte(SUM(p.x, p.y, p.z, 460324, -305135, -155188, scale, 128)),
                  top_byte(SUM(p.x, p.y, p.z, -74448, -385875, 460324, scale, 128)));
}

INLINE uint3 bgr(const uint* words, int i) {
  return (uint3)(byte_of(words, 3 * i), byte_of(words, 3 * i + 1), byte_of(words, 3 * i + 2));
}

INLINE uint3 bgr_at(Source src, int x, int y) {
  return convert_uint3(vload3(0, source_at(src, x, y)));
}

#define QUADS (PIXELS / 4)

kernel GROUP_SIZE void nv12(READS(src), WRITES(dst)) {
  const Source src = SOURCE(src);
  const int x = get_global_id(0) * PIXELS;
  const int y = get_global_id(1) * 2;
  if (y >= src.rows) return;
  global uchar* upper = dst_base + (dst_offset + y * dst_step + x);
  global uchar* lower = upper + dst_step;
  global uchar* uv = dst_base + (dst_offset + (src.rows + y / 2) * dst_step + x);

  if (x + PIXELS > src.cols) {
    for (int i = 0; x + i < src.cols; i += 2) {
      const uint3 a = bgr_at(src, x + i, y), b = bgr_at(src, x + i + 1, y);
      const uint3 c = bgr_at(src, x + i, y + 1), d = bgr_at(src, x + i + 1, y + 1);
      vstore2((uchar2)(luma(a), luma(b)), 0, upper + i);
      vstore2((uchar2)(luma(c), luma(d)), 0, lower + i);
      vstore2(chroma(a, b, c, d), 0, uv + i);
    }
    return;
  }

  uint top[3 * QUADS], bottom[3 * QUADS];
  load_words(source_at(src, x, y), 3 * QUADS, top);
  load_words(source_at(src, x, y + 1), 3 * QUADS, bottom);
  uint upper_words[QUADS], lower_words[QUADS], uv_words[QUADS];
#pragma unroll
  for (int q = 0; q < QUADS; ++q) {
    uint3 t[4], b[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      t[i] = bgr(top, 4 * q + i);
      b[i] = bgr(bottom, 4 * q + i);
    }
    upper_words[q] = as_uint((uchar4)(luma(t[0]), luma(t[1]), luma(t[2]), luma(t[3])));
    lower_words[q] = as_uint((uchar4)(luma(b[0]), luma(b[1]), luma(b[2]), luma(b[3])));
    uv_words[q] = as_uint((uchar4)(chroma(t[0], t[1], b[0], b[1]), chroma(t[2], t[3], b[2], b[3])));
  }
  store_words(upper, QUADS, upper_words);
  store_words(lower, QUADS, lower_words);
  store_words(uv, QUADS, uv_words);
}
