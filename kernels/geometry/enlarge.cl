// Doubles an image by a FILTER. A work-item walks down a strip of PIXELS source columns, and writes
// two lines for each that it reads. Bound by the writes.

#include "geometry/octave.clh"

#define LEFT (FILTER == CUBIC ? 2 : FILTER != NEAREST)
#define RIGHT LEFT
#define CLAMPS (FILTER == CUBIC)
#if FILTER == PYRAMID
#define BORDER_OF_PYR_UP
#endif

#include "common/image.clh"
#include "common/strip.clh"

#define RESULTS (2 * OWN_ELEMENTS)

// The first or second of the two results that come of the middle one of 2 LEFT + 1 values, which
// lie `stride` apart. Bytes give exact floats.
INLINE float between(const float* first, int stride, bool second) {
  const float* centre = first + LEFT * stride;
  const int towards = second ? stride : -stride;
#if FILTER == PYRAMID
  return second ? 0.5f * (*centre + centre[stride])
                : mad(0.125f, centre[-stride] + centre[stride], 0.75f * *centre);
#elif FILTER == CUBIC
  return mad(225.0f / 256, *centre,
             mad(67.0f / 256, centre[towards],
                 mad(-27.0f / 256, centre[-towards], -9.0f / 256 * centre[2 * towards])));
#elif FILTER == LINEAR
  return mad(0.25f, centre[towards], 0.75f * *centre);
#else
  return *centre;
#endif
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst)) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * PIXELS;
  const int first = first_step();
  if (x >= src.cols) return;

  Walk walk;
  start_walk(src, x, first - LEFT, &walk);
  float columns[RESULTS][2 * LEFT + 1] = {{0}};
  UNROLL_BY(UNROLL)
  for (int step = -2 * LEFT; step < own_steps(src.rows); ++step) {
    float values[SPAN * CN], upper[RESULTS], lower[RESULTS];
    next_line(src, &walk, values);
#pragma unroll
    for (int i = 0; i < RESULTS; ++i) {
#pragma unroll
      for (int line = 0; line < 2 * LEFT; ++line) columns[i][line] = columns[i][line + 1];
      columns[i][2 * LEFT] = between(values + i / (2 * CN) * CN + i % CN, CN, i / CN % 2 == 1);
      upper[i] = between(columns[i], 1, false);
      lower[i] = between(columns[i], 1, true);
    }
    if (step < 0) continue;
    const int y = first + step;
    store_values(dst, 2 * x, 2 * y, 2 * PIXELS, upper);
    store_values(dst, 2 * x, 2 * y + 1, 2 * PIXELS, lower);
  }
}
