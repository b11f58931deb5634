// Halves an image: with the 5x5 binomial weights of a PYRAMID, or as the mean of each 2x2 block.
// A work-item walks down a strip of PIXELS source columns, two lines a step. Bound by memory.

#define LEFT (PYRAMID ? 2 : 0)
#define RIGHT (PYRAMID ? 1 : 0)

#include "common/image.clh"
#include "common/strip.clh"

#define RESULTS (OWN_ELEMENTS / 2)

INLINE void sum_across(Source src, Walk* walk, float* sums) {
  float values[SPAN * CN];
  next_line(src, walk, values);
#pragma unroll
  for (int i = 0; i < RESULTS; ++i) {
    const float* v = values + i / CN * 2 * CN + i % CN;
#if PYRAMID
    sums[i] = mad(6.0f, v[2 * CN], mad(4.0f, v[CN] + v[3 * CN], v[0] + v[4 * CN]));
#else
    sums[i] = v[0] + v[CN];
#endif
  }
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst)) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * (PIXELS / 2);
  const int first = first_step();
  if (x >= dst.cols) return;

  Walk walk;
  start_walk(src, 2 * x, 2 * (first - LEFT) + RIGHT, &walk);
  float current[RESULTS] = {0};  // of this step's result, the three lines above
  float next[RESULTS] = {0};     // of the next one's, the first line
  UNROLL_BY(UNROLL)
  for (int step = -LEFT; step < own_steps(dst.rows); ++step) {
    float upper[RESULTS], lower[RESULTS], results[RESULTS];
    sum_across(src, &walk, upper);
    sum_across(src, &walk, lower);
    const float nudge = ELEM == 1 ? 0x1p-10f : 0.0f;  // a half rounds up, as in OpenCV
#pragma unroll
    for (int i = 0; i < RESULTS; ++i) {
#if PYRAMID
      results[i] = mad(mad(4.0f, upper[i], current[i]) + lower[i], 0x1p-8f, nudge);
      current[i] = mad(6.0f, lower[i], mad(4.0f, upper[i], next[i]));
      next[i] = lower[i];
#else
      results[i] = mad(upper[i] + lower[i], 0.25f, nudge);
#endif
    }
    if (step >= 0) store_values(dst, x, first + step, PIXELS / 2, results);
  }
}
