// The strongest local maxima of an image of scores, for goodFeaturesToTrack. One launch finds the
// best score, a second counts the maxima in BINS ranges below it, and a third lists those of the
// ranges that the host asks for. A work-item walks down ROWS rows of a column. Bound by memory.
//
// Positive floats have the order of their bits, so scores are taken as ints.

#include "common/image.clh"

#include "common/counters.clh"

#define ROWS 16
#define BEST BINS  // the counters that follow the bins
#define LISTED (BINS + 1)

INLINE int score_at(Source scores, int x, int y) { return as_int(source_floats(scores, y)[x]); }

INLINE bool is_masked(Source mask, int x, int y) {
  return MASKED && mask.data[y * mask.step + x] == 0;
}

kernel GROUP_SIZE void best_score(READS(scores), READS(mask), COUNTERS) {
  const Source scores = SOURCE(scores), mask = SOURCE(mask);
  local int best;
  clear_spare(spare);
  if (local_index() == 0) best = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int x = min((int)get_global_id(0), scores.cols - 1);
  int own = 0;
#pragma unroll
  for (int i = 0; i < ROWS; ++i) {
    const int y = min((int)get_global_id(1) * ROWS + i, scores.rows - 1);
    if (!is_masked(mask, x, y)) own = max(own, score_at(scores, x, y));
  }
  atomic_max(&best, own);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (local_index() == 0) atomic_max(counters + BEST, (uint)best);
}

// With an empty range of `bins` it counts. Else it lists each peak's score and pixel, after the
// `earlier` ones of other launches.
kernel GROUP_SIZE void find_peaks(READS(scores), READS(mask), COUNTERS, WRITES(list), float quality,
                                  int2 bins, int earlier) {
  const Source scores = SOURCE(scores), mask = SOURCE(mask);
  const int x = get_global_id(0), top = get_global_id(1) * ROWS;
  if (x < 1 || x > scores.cols - 2) return;
  const int best = counters[BEST], least = as_int(as_float(best) * quality);
  int centre[ROWS + 2], across[ROWS + 2];
#pragma unroll
  for (int i = 0; i < ROWS + 2; ++i) {
    const int y = clamp(top - 1 + i, 0, scores.rows - 1);
    centre[i] = score_at(scores, x, y);
    across[i] = max(centre[i], max(score_at(scores, x - 1, y), score_at(scores, x + 1, y)));
  }
  uint peaks = 0;
#pragma unroll
  for (int i = 0; i < ROWS; ++i) {
    const int most = max(across[i], max(across[i + 1], across[i + 2]));
    peaks |= (uint)(centre[i + 1] > least && centre[i + 1] == most) << i;
  }
  while (peaks != 0) {
    const int row = 31 - clz(peaks), y = top + row;
    peaks ^= 1u << row;
    if (y < 1 || y > scores.rows - 2 || is_masked(mask, x, y)) continue;
    const int score = score_at(scores, x, y);
    const int bin = min((best - score) >> 16, BINS - 1);  // 128 to an octave
    if (bins.x == bins.y) atomic_inc(counters + bin);
    if (bin >= bins.x && bin < bins.y)
      ((global int2*)list_base)[atomic_inc(counters + LISTED) - earlier] =
          (int2)(score, y * scores.cols + x);
  }
}
