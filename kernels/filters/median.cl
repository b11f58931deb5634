// The median of 3x3 or 5x5 bytes, on a byte tile. A work-item sorts each line of its windows once,
// two windows to a word, and merges those as it walks down. Bound by the minima and maxima.
//
// A byte is compared as the upper half of 16 bits. What lies below it can only break ties.

#include "common/image.clh"

#include "common/byte_tile.clh"

#define TAPS (2 * RADIUS + 1)
#define PAIRS (2 * WORDS)  // pair i has the work-item's bytes i / 2 * 4 + i % 2, and that plus 2

INLINE void order(uint* a, uint* b) {
  const uint least = pair_min(*a, *b);
  *b = pair_max(*a, *b);
  *a = least;
}

INLINE uint least_of(uint a, uint b, uint c) { return pair_min(pair_min(a, b), c); }
INLINE uint most_of(uint a, uint b, uint c) { return pair_max(pair_max(a, b), c); }
INLINE uint middle_of(uint a, uint b, uint c) {
  return a + b + c - least_of(a, b, c) - most_of(a, b, c);
}

INLINE void sort_three(uint* v) {
  const uint a = v[0], b = v[1], c = v[2];
  v[0] = least_of(a, b, c), v[2] = most_of(a, b, c);
  v[1] = a + b + c - v[0] - v[2];
}

INLINE void sort_line(local const uint4* tile, int line, uint sorted[PAIRS][TAPS]) {
  uint span[SPAN_WORDS];
  read_span(tile, line, span);
#pragma unroll
  for (int p = 0; p < PAIRS; ++p) {
    uint* v = sorted[p];
#pragma unroll
    for (int i = 0; i < TAPS; ++i)
      v[i] = word_from(span, MARGIN + p / 2 * 4 + p % 2 + (i - RADIUS) * CN - 1);
    sort_three(v);
#if TAPS == 5
    order(v + 3, v + 4);
    order(v, v + 3), order(v + 1, v + 4), order(v + 2, v + 4);
    sort_three(v + 1);
#endif
  }
}

INLINE void store_pairs(Target dst, int row, const uint* pairs) {
  uint words[WORDS];
#pragma unroll
  for (int i = 0; i < WORDS; ++i)
    words[i] = bitselect(pairs[2 * i] >> 8, pairs[2 * i + 1], 0xFF00FF00u);
  store_row(dst, row, words);
}

#if TAPS == 3

INLINE void walk_down(local const uint4* tile, Target dst) {
  uint a[PAIRS][3], b[PAIRS][3], c[PAIRS][3];
  sort_line(tile, 0, a);
  sort_line(tile, 1, b);
  UNROLL_BY(UNROLL)
  for (int row = 0; row < ROWS; ++row) {
    sort_line(tile, row + 2, c);
    uint medians[PAIRS];
#pragma unroll
    for (int p = 0; p < PAIRS; ++p) {
      medians[p] =
          middle_of(most_of(a[p][0], b[p][0], c[p][0]), middle_of(a[p][1], b[p][1], c[p][1]),
                    least_of(a[p][2], b[p][2], c[p][2]));
#pragma unroll
      for (int i = 0; i < 3; ++i) a[p][i] = b[p][i], b[p][i] = c[p][i];
    }
    store_pairs(dst, row, medians);
  }
}

#else

// Batcher's odd-even merge of two sorted fives, whose values lie `stride` apart.
INLINE void merge_fives(const uint* a, const uint* b, int stride, uint* ten) {
  uint even[6] = {a[0], b[0], a[4 * stride], b[4 * stride], a[2 * stride], b[2 * stride]};
  order(even, even + 1), order(even + 2, even + 3), order(even + 1, even + 2);
  order(even + 4, even + 5), order(even + 1, even + 4), order(even + 5, even + 2);
  uint odd[4] = {a[stride], b[stride], a[3 * stride], b[3 * stride]};
  order(odd, odd + 1), order(odd + 2, odd + 3), order(odd + 1, odd + 2);
  ten[0] = even[0], ten[1] = even[1], ten[3] = even[4], ten[5] = even[5], ten[7] = even[2];
  ten[9] = even[3];
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    ten[2 * i + 2] = odd[i];
    order(ten + 2 * i + 1, ten + 2 * i + 2);
  }
}

// Ranks 7 to 12 of two sorted tens. With five more values, the median of all is among those.
INLINE void middle_six(const uint* a, const uint* b, uint* six) {
  uint even[10], odd[10];
  merge_fives(a, b, 2, even);
  merge_fives(a + 1, b + 1, 2, odd);
#pragma unroll
  for (int i = 0; i < 3; ++i) {
    six[2 * i] = even[4 + i], six[2 * i + 1] = odd[3 + i];
    order(six + 2 * i, six + 2 * i + 1);
  }
}

INLINE uint median_of(const uint* six, const uint* five) {
  uint median = six[5];
#pragma unroll
  for (int i = 0; i < 5; ++i) median = pair_min(median, pair_max(six[i], five[4 - i]));
  return median;
}

// Two rows a step, whose windows share four lines.
INLINE void walk_down(local const uint4* tile, Target dst) {
  uint above[PAIRS][5], last[PAIRS][5], upper[PAIRS][10];
  uint a[PAIRS][5], b[PAIRS][5];
  sort_line(tile, 0, above);
  sort_line(tile, 1, a);
  sort_line(tile, 2, last);
#pragma unroll
  for (int p = 0; p < PAIRS; ++p) merge_fives(a[p], last[p], 1, upper[p]);
  sort_line(tile, 3, a);
  UNROLL_BY(UNROLL)
  for (int row = 0; row < ROWS; row += 2) {
    uint below[PAIRS][5], medians[2][PAIRS];
    sort_line(tile, row + 4, b);
    sort_line(tile, row + 5, below);
#pragma unroll
    for (int p = 0; p < PAIRS; ++p) {
      uint lower[10], six[6];
      merge_fives(a[p], b[p], 1, lower);
      middle_six(upper[p], lower, six);
      medians[0][p] = median_of(six, above[p]);
      medians[1][p] = median_of(six, below[p]);
#pragma unroll
      for (int i = 0; i < 10; ++i) upper[p][i] = lower[i];
#pragma unroll
      for (int i = 0; i < 5; ++i)
        above[p][i] = last[p][i], last[p][i] = b[p][i], a[p][i] = below[p][i];
    }
    store_pairs(dst, row, medians[0]);
    store_pairs(dst, row + 1, medians[1]);
  }
}

#endif

kernel GROUP_SIZE void median(READS(src), WRITES(dst)) {
  local ByteTile tile;
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  stage_bytes(src, tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_results(dst)) walk_down(tile, dst);
}
