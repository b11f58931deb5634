// Halves an image by a FILTER: a pyramid's 5x5 binomial weights, the cubic's 4x4, or the mean of
// each 2x2 block. A work-item walks down a strip of PIXELS source columns, two lines a step. Bound
// by memory.

#include "geometry/octave.clh"

#define LEFT (FILTER == PYRAMID ? 2 : FILTER == CUBIC)
#define RIGHT (FILTER != LINEAR)
#define CLAMPS (FILTER == CUBIC)

// The cubic's weights half-way between two pixels.
#define INNER (19.0f / 32)
#define OUTER (-3.0f / 32)

#include "common/image.clh"
#include "common/strip.clh"

#define RESULTS (OWN_ELEMENTS / 2)

INLINE void sum_across(Source src, Walk* walk, float* sums) {
  float values[SPAN * CN];
  next_line(src, walk, values);
#pragma unroll
  for (int i = 0; i < RESULTS; ++i) {
    const float* v = values + i / CN * 2 * CN + i % CN;
#if FILTER == PYRAMID
    sums[i] = mad(6.0f, v[2 * CN], mad(4.0f, v[CN] + v[3 * CN], v[0] + v[4 * CN]));
#elif FILTER == CUBIC
    sums[i] = mad(INNER, v[CN] + v[2 * CN], OUTER * (v[0] + v[3 * CN]));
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
#if FILTER == PYRAMID
      results[i] = mad(mad(4.0f, upper[i], current[i]) + lower[i], 0x1p-8f, nudge);
      current[i] = mad(6.0f, lower[i], mad(4.0f, upper[i], next[i]));
      next[i] = lower[i];
#elif FILTER == CUBIC
      results[i] = mad(INNER, upper[i], mad(OUTER, lower[i], current[i]));
      current[i] = mad(INNER, lower[i], OUTER * upper[i]);
#else
      results[i] = mad(upper[i] + lower[i], 0.25f, nudge);
#endif
    }
    if (step >= 0) store_values(dst, x, first + step, PIXELS / 2, results);
  }
}
