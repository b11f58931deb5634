// Halves an image by a FILTER: a pyramid's 5x5 binomial weights, the cubic's 4x4, or the mean of
// each 2x2 block. A work-item walks down a strip of PIXELS source columns, two lines a step. Bound
// by memory.

#include "geometry/octave.clh"

#define LEFT (FILTER == PYRAMID ? 2 : FILTER == CUBIC)
#define RIGHT (FILTER != LINEAR)
#define CLAMPS (FILTER == CUBIC)
#if FILTER == PYRAMID && ELEM == 1 && CN == 4
#define IN_PAIRS  // the weights sum to 256, so a sum fits 16 bits
#endif

// The cubic's weights half-way between two pixels.
#define INNER (19.0f / 32)
#define OUTER (-3.0f / 32)

#include "common/image.clh"
#include "common/strip.clh"

#define RESULTS (OWN_ELEMENTS / 2)

INLINE void sum_across(Source src, Walk* walk, value* sums) {
  value values[SPAN * CN];
  next_line(src, walk, values);
#pragma unroll
  for (int i = 0; i < RESULTS; ++i) {
    const value* v = values + i / CN * 2 * CN + i % CN;
#if FILTER == PYRAMID
    sums[i] = 6 * v[2 * CN] + (4 * (v[CN] + v[3 * CN]) + (v[0] + v[4 * CN]));
#elif FILTER == CUBIC
    sums[i] = mad(INNER, v[CN] + v[2 * CN], OUTER * (v[0] + v[3 * CN]));
#else
    sums[i] = v[0] + v[CN];
#endif
  }
}

// By a power of two. In bytes a half rounds up, as in OpenCV.
INLINE value divided(value sum, uint by) {
#ifdef IN_PAIRS
  return (sum + by / 2 * 0x10001) / by & 0x00FF00FF;
#else
  return mad(sum, 1.0f / by, ELEM == 1 ? 0x1p-10f : 0.0f);
#endif
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst)) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * (PIXELS / 2);
  const int first = first_step();
  if (x >= dst.cols) return;

  Walk walk;
  start_walk(src, 2 * x, 2 * (first - LEFT) + RIGHT, &walk);
  value current[RESULTS] = {0};  // of this step's result, the three lines above
  value next[RESULTS] = {0};     // of the next one's, the first line
  UNROLL_BY(UNROLL)
  for (int step = -LEFT; step < own_steps(dst.rows); ++step) {
    value upper[RESULTS], lower[RESULTS], results[RESULTS];
    sum_across(src, &walk, upper);
    sum_across(src, &walk, lower);
#pragma unroll
    for (int i = 0; i < RESULTS; ++i) {
#if FILTER == PYRAMID
      results[i] = divided(4 * upper[i] + current[i] + lower[i], 256);
      current[i] = 6 * lower[i] + (4 * upper[i] + next[i]);
      next[i] = lower[i];
#elif FILTER == CUBIC
      results[i] = mad(INNER, upper[i], mad(OUTER, lower[i], current[i]));
      current[i] = mad(INNER, lower[i], OUTER * upper[i]);
#else
      results[i] = divided(upper[i] + lower[i], 4);
#endif
    }
    if (step >= 0) store_values(dst, x, first + step, PIXELS / 2, results);
  }
}
