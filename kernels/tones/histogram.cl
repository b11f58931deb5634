// The histogram of grey bytes, and what is made of it. A few large work-groups stride over the
// image in pieces of 16 bytes, BATCH at a time. Counting is bound by local atomics, the rest by
// memory.

#include "common/image.clh"

#include "common/counters.clh"
#include "common/runs.clh"
#include "tones/histogram.clh"

#define EACH_BATCH(first, src)                                             \
  for (uint first = get_group_id(0) * (BATCH * GROUP_X) + get_local_id(0); \
       first < (src.cols + 15u) / 16 * src.rows; first += BATCH * get_global_size(0))

// Loads a batch, and gives each piece's position. One beyond the image has its y there.
INLINE void load_batch(Source src, uint first, int2* at, uint words[BATCH][4]) {
  const uint across = (src.cols + 15u) / 16;
#pragma unroll
  for (int i = 0; i < BATCH; ++i) {
    const uint piece = first + i * GROUP_X;
    at[i] = (int2)(piece % across * 16, piece / across);
    if (at[i].y < src.rows)
      load_run(source_at(src, at[i].x, at[i].y), src.cols - at[i].x, 4, words[i]);
  }
}

kernel GROUP_SIZE void count_levels(READS(src), COUNTERS) {
  const Source src = SOURCE(src);
  local Tallies tallies;
  clear_spare(spare);
  clear_tallies(tallies);
  EACH_BATCH(first, src) {
    int2 at[BATCH];
    uint words[BATCH][4];
    load_batch(src, first, at, words);
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
      if (at[i].y >= src.rows) break;
#pragma unroll
      for (int b = 0; b < 16; ++b) {
        if (!RAGGED || at[i].x + b < src.cols) tally(tallies, byte_of(words[i], b));
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_LEVEL(level) atomic_add(counters + level, tally_of(tallies, level));
}

kernel GROUP_SIZE void write_counts(COUNTERS, WRITES(dst)) {
  const Target dst = TARGET(dst);
  EACH_LEVEL(level) * target_floats(dst, level) = counters[level];
}

INLINE void look_up(Source src, Target dst, local const uchar* table) {
  EACH_BATCH(first, src) {
    int2 at[BATCH];
    uint words[BATCH][4];
    load_batch(src, first, at, words);
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
      if (at[i].y >= src.rows) break;
      uint results[4] = {0};
#pragma unroll
      for (int b = 0; b < 16; ++b) results[b / 4] += (uint)table[byte_of(words[i], b)] << b % 4 * 8;
      store_run(target_at(dst, at[i].x, at[i].y), src.cols - at[i].x, 4, results);
    }
  }
}

// Every work-group makes the table for itself, which costs less than a launch would. The darkest
// level present becomes 0. An image of one level stays as it is.
kernel GROUP_SIZE void equalize_apply(READS(src), COUNTERS, WRITES(dst)) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  local uint counts[LEVELS], blocks[16], sums[LEVELS], darkest;
  local uchar table[LEVELS];
  EACH_LEVEL(level) counts[level] = counters[level];
  sum_blocks(counts, blocks);
  EACH_LEVEL(level) {
    const uint below = sum_below(counts, blocks, level);
    sums[level] = below + counts[level];
    if (below == 0 && counts[level] > 0) darkest = counts[level];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_LEVEL(level) {
    const int rest = src.cols * src.rows - darkest;
    table[level] =
        rest == 0 ? level : convert_uchar_sat_rte((int)(sums[level] - darkest) * (255.0f / rest));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  look_up(src, dst, table);
}

// A level above `threshold` becomes `above`, and another `below`. -1 leaves it as it is.
kernel GROUP_SIZE void threshold_apply(READS(src), WRITES(dst), int threshold, int below,
                                       int above) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  local uchar table[LEVELS];
  EACH_LEVEL(level) {
    const int result = level > threshold ? above : below;
    table[level] = result < 0 ? level : result;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  look_up(src, dst, table);
}
