// Doubles an image: with the binomial weights of a PYRAMID, or linearly. A work-item walks down a
// strip of PIXELS source columns, and writes two lines for each that it reads. Bound by the writes.

#define LEFT 1
#define RIGHT 1
#if PYRAMID
#define BORDER_OF_PYR_UP
#endif

#include "common/image.clh"
#include "common/strip.clh"

#define RESULTS (2 * OWN_ELEMENTS)

// The first or second of the two results that come of `centre`. Bytes give exact floats.
INLINE float between(float before, float centre, float after, bool second) {
#if PYRAMID
  return second ? 0.5f * (centre + after) : mad(0.125f, before + after, 0.75f * centre);
#else
  return mad(0.25f, second ? after : before, 0.75f * centre);
#endif
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst)) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * PIXELS;
  const int first = first_step();
  if (x >= src.cols) return;

  Walk walk;
  start_walk(src, x, first - 1, &walk);
  float above[RESULTS] = {0}, centre[RESULTS] = {0};
  UNROLL_BY(UNROLL)
  for (int step = -2; step < own_steps(src.rows); ++step) {
    float values[SPAN * CN], upper[RESULTS], lower[RESULTS];
    next_line(src, &walk, values);
#pragma unroll
    for (int i = 0; i < RESULTS; ++i) {
      const float* v = values + i / (2 * CN) * CN + i % CN;
      const float below = between(v[0], v[CN], v[2 * CN], i / CN % 2 == 1);
      upper[i] = between(above[i], centre[i], below, false);
      lower[i] = between(above[i], centre[i], below, true);
      above[i] = centre[i];
      centre[i] = below;
    }
    if (step < 0) continue;
    const int y = first + step;
    store_values(dst, 2 * x, 2 * y, 2 * PIXELS, upper);
    store_values(dst, 2 * x, 2 * y + 1, 2 * PIXELS, lower);
  }
}
