// The ten moments of grey bytes, exact, for each tile of 16 * GROUP_X by ROWS * GROUP_Y and about
// its corner. A work-item takes 16 columns: dot products give a row's sums by the powers of x, and
// 32 bits hold those of its 16 rows. Bound by memory.

#include "common/image.clh"
#include "common/instructions.clh"
#include "common/runs.clh"

#define ROWS 16

// Byte `part` of the power of each x in a word.
INLINE uint powers(int word, int power, int part) {
  uint weights = 0;
#pragma unroll
  for (int b = 0; b < 4; ++b) {
    const uint x = 4 * word + b;
    const uint value = (power > 0 ? x : 1) * (power > 1 ? x : 1) * (power > 2 ? x : 1);
    weights |= (value >> 8 * part & 255) << 8 * b;
  }
  return weights;
}

// Sums by the powers of t, up to `degree`, become those by the powers of t + `by`.
INLINE void move_origin(ulong* sums, int stride, int degree, uint by) {
#pragma unroll
  for (int pass = 1; pass <= 3; ++pass) {
#pragma unroll
    for (int power = 3; power >= pass; --power) {
      if (power <= degree) sums[power * stride] += sums[(power - 1) * stride] * by;
    }
  }
}

// A tile has ten results, in the order m00, m01, m02, m03, m10, m11, m12, m20, m21, m30.
kernel GROUP_SIZE void moments(READS(src), WRITES(tiles)) {
  const Source src = SOURCE(src);
  local ulong shares[10][GROUP_ITEMS + 1], eighths[10][8];
  const int x = get_global_id(0) * 16, top = get_global_id(1) * ROWS;
  uint own[4][4] = {{0}};
#pragma unroll 8
  for (int y = 0; y < ROWS; ++y) {
    uint words[4] = {0};
    if (x < src.cols && top + y < src.rows)
      load_run(source_at(src, x, top + y), src.cols - x, 4, words);
    uint sums[4] = {0}, high = 0;
#pragma unroll
    for (int w = 0; w < 4; ++w) {
      const uint word =
          BINARY ? (((words[w] & 0x7F7F7F7F) + 0x7F7F7F7F) | words[w]) >> 7 & 0x01010101 : words[w];
#pragma unroll
      for (int p = 0; p < 4; ++p) sums[p] = plus_dot(sums[p], word, powers(w, p, 0));
      high = plus_dot(high, word, powers(w, 3, 1));
    }
    sums[3] += high << 8;
    const uint of_y[4] = {1, y, y * y, y * y * y};
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      if (i / 4 + i % 4 <= 3) own[i / 4][i % 4] += sums[i / 4] * of_y[i % 4];
    }
  }

  ulong moved[16];
#pragma unroll
  for (int i = 0; i < 16; ++i) moved[i] = own[i / 4][i % 4];
#pragma unroll
  for (int q = 0; q < 3; ++q) move_origin(moved + q, 4, 3 - q, get_local_id(0) * 16);
#pragma unroll
  for (int p = 0; p < 3; ++p) move_origin(moved + 4 * p, 1, 3 - p, get_local_id(1) * ROWS);
  int slot = 0;
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    if (i / 4 + i % 4 <= 3) shares[slot++][local_index()] = moved[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = local_index(); i < 80; i += GROUP_ITEMS) {
    ulong sum = 0;
    for (int item = i / 10; item < GROUP_ITEMS; item += 8) sum += shares[i % 10][item];
    eighths[i % 10][i / 10] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (local_index() >= 10) return;
  ulong sum = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i) sum += eighths[local_index()][i];
  ((global ulong*)(tiles_base +
                   get_group_id(1) * tiles_step))[get_group_id(0) * 10 + local_index()] = sum;
}
