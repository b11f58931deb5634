// Weighted sums over a square window, on the stencil skeleton: a work-item walks down a strip of
// columns. SEPARABLE ones take 2 * TAPS multiplications a channel, and others TAPS squared, so a
// 3x3 window is memory-bound and a large one compute-bound.
//
// CLAMPS is 0 where no byte can overflow.
// ZEROS has a bit for each weight of a window of 3 TAPS that can be left out.

#include "common/image.clh"
#include "common/strip.clh"

typedef struct {
  float delta;
  float weights[SEPARABLE ? 2 : TAPS][TAPS];  // across and then down; or line by line
} Params;

INLINE bool is_zero(int line, int i) { return TAPS == 3 && (ZEROS >> (line * TAPS + i) & 1); }

INLINE float weighed(const Params* params, int line, const float* window, float sum) {
#pragma unroll
  for (int i = 0; i < TAPS; ++i) {
    if (!is_zero(line, i)) sum = mad(params->weights[line][i], window[i * CN], sum);
  }
  return sum;
}

INLINE float across(const Params* params, const float* window) {
  return SEPARABLE ? weighed(params, 0, window, 0.0f) : 0.0f;
}

INLINE float fold(const Params* params, float so_far, int line, float shared, const float* window) {
  if (line == 0) so_far = params->delta;
#if SEPARABLE
  return is_zero(1, line) ? so_far : mad(params->weights[1][line], shared, so_far);
#else
  return weighed(params, line, window, so_far);
#endif
}

#include "filters/stencil.clh"
