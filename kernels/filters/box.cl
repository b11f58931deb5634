// The mean of TAPS by TAPS pixels of bytes, or for grey a THRESHOLD against it, on a byte tile.
// Running sums make its cost nearly the same for any window. A work-item keeps the sums of its
// first window, and by how much each next one differs; a line that enters or leaves changes those
// by a few dot products.

#include "common/image.clh"

#include "common/byte_tile.clh"

#define FIRST (MARGIN - RADIUS * CN)  // where the first window starts in a span
#define REACH ((TAPS - 1) * CN)       // from a window's first byte to its last

// `sign` for each byte of word `index` that lies in from..to and has the channel of `from`, and 0
// for the others.
INLINE uint ones_in(int index, int from, int to, int sign) {
  uint weights = 0;
#pragma unroll
  for (int b = 0; b < 4; ++b) {
    const int at = 4 * index + b;
    if (at >= from && at <= to && (at - from) % CN == 0) weights |= (uint)(sign & 255) << 8 * b;
  }
  return weights;
}

INLINE int plus_byte(int sum, const uint* span, int at, int sign) {
  return plus_signed_dot(sum, span[at / 4], ones_in(at / 4, at, at, sign));
}

INLINE void add_line(local const uint4* tile, int line, int sign, int* steps) {
  uint span[SPAN_WORDS];
  read_span(tile, line, span);
#pragma unroll
  for (int c = 0; c < CN; ++c) {
    const int from = FIRST + c;
#pragma unroll
    for (int i = FIRST / 4; i <= (FIRST + REACH + CN - 1) / 4; ++i)
      steps[c] = plus_signed_dot(steps[c], span[i], ones_in(i, from, from + REACH, sign));
  }
#pragma unroll
  for (int i = CN; i < OWN_BYTES; ++i) {
    steps[i] = plus_byte(steps[i], span, FIRST + i + REACH, sign);
    steps[i] = plus_byte(steps[i], span, FIRST + i - CN, -sign);
  }
}

// A pixel passes if its window's sum, less the pixel for each tap, is at most `limit`. It then
// becomes `passed`, and else `failed`.
kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst), int limit, uint passed,
                            uint failed) {
  local ByteTile tile;
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  stage_bytes(src, tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!has_results(dst)) return;

  int steps[OWN_BYTES] = {0};
#pragma unroll 2
  for (int line = 0; line < TAPS - 1; ++line) add_line(tile, line, 1, steps);
#pragma unroll 2
  for (int row = 0; row < ROWS; ++row) {
    add_line(tile, row + TAPS - 1, 1, steps);
    uint words[WORDS], centre[SPAN_WORDS];
    if (THRESHOLD) read_span(tile, row + RADIUS, centre);
    int sums[CN] = {0};
#pragma unroll
    for (int w = 0; w < WORDS; ++w) {
      float means[4];
      uint levels = 0;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const int sum = sums[(4 * w + i) % CN] += steps[4 * w + i];
        means[i] = sum * (1.0f / (TAPS * TAPS));
        if (!THRESHOLD) continue;
        const int pixel = byte_of(centre, MARGIN + 4 * w + i);
        levels += (sum - pixel * (TAPS * TAPS) <= limit ? passed : failed) << 8 * i;
      }
      words[w] = THRESHOLD ? levels : rounded_bytes(means, false);
    }
    store_row(dst, row, words);
    add_line(tile, row, -1, steps);
  }
}
