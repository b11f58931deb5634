// The bilateral filter over a small disc of RADIUS, on the strip skeleton. Two pixels give each
// other the same weight, so a work-item that walks down its columns computes it once: it pairs each
// new line with itself and with the RADIUS lines above. The weights are those of
// filters/bilateral.cl. The rate of exp2 bounds one channel; with three, the rate of additions
// does.

#define LEFT RADIUS
#define RIGHT RADIUS

#include "common/image.clh"
#include "common/strip.clh"

// Sums are of differences from the pixel, whose own tap has weight 1.
typedef struct {
  float values[SPAN * CN];
  float sums[OWN_ELEMENTS], totals[PIXELS];
} Row;

// Pixel i of one row and pixel j of another, at least one of which is the work-item's own.
INLINE void pair(Row* a, int i, Row* b, int j, float space) {
  float difference[CN], distance = 0;
#pragma unroll
  for (int c = 0; c < CN; ++c) {
    difference[c] = b->values[j * CN + c] - a->values[i * CN + c];
    distance = c == 0 ? fabs(difference[c]) : distance + fabs(difference[c]);
  }
  const float weight = flushed_exp2(space - distance * distance);
  if (is_own(i)) a->totals[i - LEFT] += weight;
  if (is_own(j)) b->totals[j - LEFT] += weight;
#pragma unroll
  for (int c = 0; c < CN; ++c) {
    if (is_own(i)) a->sums[(i - LEFT) * CN + c] += weight * difference[c];
    if (is_own(j)) b->sums[(j - LEFT) * CN + c] -= weight * difference[c];
  }
}

// rows[dy] lies dy above the new line.
INLINE void take_line(Source src, Walk* walk, Row* rows, float colour_scale) {
#pragma unroll
  for (int dy = RADIUS; dy > 0; --dy) rows[dy] = rows[dy - 1];
  next_line(src, walk, rows[0].values);
#pragma unroll
  for (int i = 0; i < SPAN * CN; ++i) rows[0].values[i] *= colour_scale;
#pragma unroll
  for (int i = 0; i < OWN_ELEMENTS; ++i) rows[0].sums[i] = 0, rows[0].totals[i / CN] = 1;
}

INLINE void pair_lines(Row* rows, float space_scale) {
#pragma unroll
  for (int dy = RADIUS; dy >= 0; --dy) {
#pragma unroll
    for (int dx = -RADIUS; dx <= RADIUS; ++dx) {
      if (dx * dx + dy * dy > RADIUS * RADIUS || (dy == 0 && dx <= 0)) continue;
#pragma unroll
      for (int i = 0; i < SPAN; ++i) {
        if (is_own(i) || is_own(i + dx))
          pair(rows, i, rows + dy, i + dx, space_scale * (dx * dx + dy * dy));
      }
    }
  }
}

kernel GROUP_SIZE void bilateral_strip(READS(src), int4 extent, WRITES(dst), float colour_scale,
                                       float space_scale) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * PIXELS;
  const int first = first_step();
  if (x >= dst.cols) return;

  Walk walk;
  start_walk(src, x, first - RADIUS, &walk);
  Row rows[RADIUS + 1] = {{{0}}};
#pragma unroll
  for (int i = 0; i < RADIUS; ++i) take_line(src, &walk, rows, colour_scale);
  const float unscale = 1.0f / colour_scale;
  UNROLL_BY(UNROLL)
  for (int row = -RADIUS; row < own_steps(dst.rows); ++row) {
    take_line(src, &walk, rows, colour_scale);
    pair_lines(rows, space_scale);
    if (row < 0) continue;
    const Row* whole = rows + RADIUS;
    float means[OWN_ELEMENTS];
#pragma unroll
    for (int i = 0; i < OWN_ELEMENTS; ++i)
      means[i] =
          (whole->values[LEFT * CN + i] + whole->sums[i] * fast_recip(whole->totals[i / CN])) *
          unscale;
    store_values(dst, x, first + row, PIXELS, means);
  }
}
