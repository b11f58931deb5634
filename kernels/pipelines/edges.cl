// BGR to the ridges of Canny's edges. A work-group takes its tile through grey and a 3x3 Gaussian
// in local memory, four pixels a work-item, and then goes on as features/canny.clh does.

#include "common/image.clh"

#include "common/byte_tile.clh"
#include "features/canny.clh"
#include "tones/grey.clh"

// The grey tile has one more line above and below, and its halo is two words.
#define GREY_WORDS (GROUP_X * WORDS + 4)
#define GREY_LINES (TILE_LINES + 2)

INLINE uint grey_word(Source src, int x, int y) {
  global const uchar* line = src.data + border_index(y, src.rows) * src.step;
  if (x >= 0 && x + 4 <= src.cols) {
    uint words[3];
    load_words(line + 3 * x, 3, words);
    return four_greys(words, 3, false);
  }
  uint word = 0;
#pragma unroll 1
  for (int i = 0; i < 4 && x < src.cols + 3; ++i) {
    const uchar3 bgr = vload3(border_index(x + i, src.cols), line);
    word |= grey_sum(as_uint((uchar4)(bgr, 0)), false) >> 24 << 8 * i;
  }
  return word;
}

// Four pixels, from the word before them on the line above.
INLINE uint blurred_word(local const uint* grey) {
  uint sums[4] = {8, 8, 8, 8};
#pragma unroll
  for (int line = 0; line < 3; ++line) {
    local const uint* words = grey + line * GREY_WORDS;
    const uint weights = line == 1 ? 0x020402 : 0x010201;
    const uint before = shifted(words[0], words[1], 3), after = shifted(words[1], words[2], 1);
    sums[0] = plus_dot(sums[0], before, weights);
    sums[1] = plus_dot(sums[1], before, weights << 8);
    sums[2] = plus_dot(sums[2], after, weights);
    sums[3] = plus_dot(sums[3], after, weights << 8);
  }
  return bitselect((sums[0] + (sums[2] << 16)) >> 4, (sums[1] + (sums[3] << 16)) << 4, 0xFF00FF00u);
}

kernel GROUP_SIZE void ridges(READS(src), WRITES(dst), WRITES(links), WRITES(list), COUNTERS,
                              int low, int high) {
  local ByteTile tile;
  local uint grey[GREY_LINES * GREY_WORDS], listed[2];
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int2 corner = tile_origin() + (int2)(8, -1);  // of the grey tile
#pragma unroll 4
  for (uint i = local_index(); i < GREY_LINES * GREY_WORDS; i += GROUP_ITEMS)
    grey[i] = grey_word(src, corner.x + i % GREY_WORDS * 4, corner.y + i / GREY_WORDS);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Canny repeats the rim of the blurred image.
  for (uint i = local_index(); i < TILE_LINES * (GREY_WORDS - 2); i += GROUP_ITEMS) {
    const int word = i % (GREY_WORDS - 2) + 1, line = i / (GREY_WORDS - 2);
    const int x = corner.x + 4 * word, inside_x = clamp(x, 0, (src.cols - 1) & -4);
    const int y = clamp(corner.y + 1 + line, 0, src.rows - 1);
    uint four =
        blurred_word(grey + (y - 1 - corner.y) * GREY_WORDS + (inside_x - corner.x) / 4 - 1);
    if (x < 0 || x + 4 > src.cols) {
      const uint whole = four;
      four = 0;
#pragma unroll
      for (int b = 0; b < 4; ++b)
        four |= (whole >> 8 * (clamp(x + b, 0, src.cols - 1) - inside_x) & 255) << 8 * b;
    }
    ((local uint*)tile)[line * (4 * TILE_PIECES) + word + 2] = four;
  }
  classify(tile, listed, dst, (global int*)links_base, (global int*)list_base, counters, spare, low,
           high);
}
