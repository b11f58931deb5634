// Conversions of colours in bytes. A work-item makes PIXELS of a row, from whole words to whole
// words of OUT_CN channels. Bound by memory. RED_FIRST is the order on the side that has red and
// blue.

#include "common/image.clh"
#include "common/instructions.clh"
#include "common/runs.clh"
#include "tones/grey.clh"

#define TO_GREY 0
#define TO_HSV 1
#define FROM_NV12 2

#define IN_WORDS (PIXELS * CN / 4)
#define OUT_WORDS (PIXELS * OUT_CN / 4)

// Three channels would leave gaps between the stores of neighbouring work-items, so they go through
// local memory if the launcher has STAGED them. That takes rows of whole pieces of 16 bytes.
#if STAGED
#define STAGE local uint4 stage[GROUP_Y][GROUP_X * OUT_WORDS / 4]
INLINE void store_pixels(Target dst, int y, const uint* words,
                         local uint4 (*stage)[GROUP_X * OUT_WORDS / 4]) {
  local uint4* line = stage[get_local_id(1)];
#pragma unroll
  for (int i = 0; i < OUT_WORDS / 4; ++i)
    line[get_local_id(0) * (OUT_WORDS / 4) + i] = vload4(i, words);
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < OUT_WORDS / 4; ++i) {
    const int piece = get_local_id(0) + i * GROUP_X;
    const int at = get_group_id(0) * (GROUP_X * OUT_WORDS * 4) + 16 * piece;
    if (y < dst.rows && at < dst.cols * OUT_CN)
      *(global uint4*)(dst.data + (y * dst.step + at)) = line[piece];
  }
}
#else
#define STAGE const int stage = 0
INLINE void store_pixels(Target dst, int y, const uint* words, int stage) {
  const int x = get_global_id(0) * PIXELS;
  if (x < dst.cols && y < dst.rows)
    store_run(dst.data + (y * dst.step + x * OUT_CN), (dst.cols - x) * OUT_CN, OUT_WORDS, words);
}
#endif

// Work-items beyond the image repeat its last run, and store nothing.
INLINE int2 own_run(Target dst) {
  return (int2)(min((int)get_global_id(0), (dst.cols - 1) / PIXELS) * PIXELS,
                min((int)get_global_id(1), dst.rows - 1));
}

INLINE void load_own(Source src, int x, int y, uint* words) {
  load_run(source_at(src, x, y), (src.cols - x) * CN, IN_WORDS, words);
}

INLINE void pack(const int* values, uint* words) {
#pragma unroll
  for (int i = 0; i < OUT_WORDS; ++i) words[i] = clamped_bytes(values + 4 * i);
}

#if CONVERSION == TO_GREY

kernel GROUP_SIZE void to_grey(READS(src), WRITES(dst), int unused) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  STAGE;
  uint pixels[IN_WORDS], words[OUT_WORDS];
  load_own(src, own_run(dst).x, own_run(dst).y, pixels);
#pragma unroll
  for (int i = 0; i < OUT_WORDS; ++i) words[i] = four_greys(pixels + i * CN, CN, RED_FIRST);
  store_pixels(dst, get_global_id(1), words, stage);
}

#elif CONVERSION == TO_HSV

// `value` times `scale` / `divisor`, which OpenCV takes from a table in fixed point of 12 bits.
INLINE int scaled(int value, float scale, int divisor) {
  const float inverse = PTX ? fast_recip(divisor) : 1.0f / divisor;
  return (value * (as_int(fma(inverse, 4096 * scale, ROUNDER)) - ROUNDER_BITS) + 2048) >> 12;
}

kernel GROUP_SIZE void to_hsv(READS(src), WRITES(dst), int hues) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  STAGE;
  uint pixels[IN_WORDS], words[OUT_WORDS];
  load_own(src, own_run(dst).x, own_run(dst).y, pixels);
  int hsv[3 * PIXELS];
#pragma unroll
  for (int i = 0; i < PIXELS; ++i) {
    const int blue = byte_of(pixels, i * CN + 2 * RED_FIRST), green = byte_of(pixels, i * CN + 1);
    const int red = byte_of(pixels, i * CN + 2 - 2 * RED_FIRST);
    const int value = max(max(blue, green), red), range = value - min(min(blue, green), red);
    const int near_red = green - blue, near_green = blue - red + 2 * range,
              near_blue = red - green + 4 * range;
    const int sixths =
        select(select(near_blue, near_green, value == green), near_red, value == red);
    const int hue = scaled(sixths, hues / 6.0f, max(range, 1));
    hsv[3 * i] = hue < 0 ? hue + hues : hue;
    hsv[3 * i + 1] = scaled(range, 255, max(value, 1));
    hsv[3 * i + 2] = value;
  }
  pack(hsv, words);
  store_pixels(dst, get_global_id(1), words, stage);
}

#elif CONVERSION == FROM_NV12

// BT.601 in limited range, times 2^20.
kernel GROUP_SIZE void from_nv12(READS(src), WRITES(dst), int unused) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  STAGE;
  const int2 at = own_run(dst);
  uint lumas[IN_WORDS], chromas[IN_WORDS], words[OUT_WORDS];
  load_own(src, at.x, at.y, lumas);
  load_own(src, at.x, dst.rows + at.y / 2, chromas);
  int values[OUT_CN * PIXELS];
#pragma unroll
  for (int i = 0; i < PIXELS; ++i) {
    const int u = byte_of(chromas, (i & -2) + V_FIRST) - 128,
              v = byte_of(chromas, (i | 1) - V_FIRST) - 128;
    const int luma = max((int)byte_of(lumas, i), 16) * 1220542, bias = (1 << 19) - 16 * 1220542;
    int* pixel = values + OUT_CN * i;
    pixel[2 * RED_FIRST] = (luma + (bias + 2116026 * u)) >> 20;
    pixel[1] = (luma + (bias - 409993 * u - 852492 * v)) >> 20;
    pixel[2 - 2 * RED_FIRST] = (luma + (bias + 1673527 * v)) >> 20;
    if (OUT_CN == 4) pixel[OUT_CN - 1] = 255;
  }
  pack(values, words);
  store_pixels(dst, get_global_id(1), words, stage);
}

#else

// Bilinear demosaicing of a pixel, from the middle of three lines of three: the colour that its row
// has, green, and the other colour.
INLINE int3 interpolated(const int* above, const int* row, const int* below, bool green) {
  const int across = row[0] + row[2], down = above[1] + below[1];
  const int corners = (above[0] + below[0]) + (above[2] + below[2]);
  return green ? (int3)((across + 1) >> 1, row[1], (down + 1) >> 1)
               : (int3)(row[1], (across + down + 2) >> 2, (corners + 2) >> 2);
}

INLINE void put(int3 colours, bool swaps, int* pixel) {
  pixel[0] = swaps ? colours.z : colours.x, pixel[1] = colours.y,
  pixel[2] = swaps ? colours.x : colours.z;
}

// Bit 0 of `pattern` says that pixel (1, 1) is green, and bit 1 that row 1 has the last channel's
// colour. The rim repeats the pixels inside it.
kernel GROUP_SIZE void demosaic(READS(src), WRITES(dst), int pattern) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  STAGE;
  const int x = own_run(dst).x, y = clamp(own_run(dst).y, 1, src.rows - 2);
  const bool even_green = (pattern ^ y) % 2 == 1, swaps = (pattern / 2 ^ y) % 2 == 0;

  int lines[3][PIXELS + 2], values[3 * PIXELS];
#pragma unroll
  for (int line = 0; line < 3; ++line) {
    uint words[IN_WORDS];
    load_own(src, x, y - 1 + line, words);
#pragma unroll
    for (int i = 0; i < PIXELS; ++i) lines[line][i + 1] = byte_of(words, i);
    lines[line][0] = *source_at(src, max(x - 1, 0), y - 1 + line);
    lines[line][PIXELS + 1] = *source_at(src, min(x + PIXELS, src.cols - 1), y - 1 + line);
  }
#define INTERPOLATE(green)                                                                        \
  _Pragma("unroll") for (int i = 0; i < PIXELS; ++i)                                              \
      put(interpolated(lines[0] + i, lines[1] + i, lines[2] + i, (green) == (i % 2 == 0)), swaps, \
          values + 3 * i)
  if (even_green) {
    INTERPOLATE(true);
  } else {
    INTERPOLATE(false);
  }

#pragma unroll
  for (int c = 0; c < 3; ++c) {
    if (x == 0) values[c] = values[3 + c];
#pragma unroll
    for (int i = RAGGED ? 1 : PIXELS - 1; i < PIXELS; ++i) {
      if (x + i == src.cols - 1) values[3 * i + c] = values[3 * i - 3 + c];
    }
  }
  if (RAGGED && x == src.cols - 1) {  // the pixel that it repeats is another work-item's
#pragma unroll
    for (int i = 0; i < 9; ++i) lines[i / 3][i % 3] = *source_at(src, x - 2 + i % 3, y - 1 + i / 3);
    put(interpolated(lines[0], lines[1], lines[2], !even_green), swaps, values);
  }
  uint words[OUT_WORDS];
  pack(values, words);
  store_pixels(dst, get_global_id(1), words, stage);
}

#endif
