// The least (ERODE) or greatest value in a window, on the stencil skeleton: a work-item
// walks down a strip of columns. Memory-bound in a small window, and compute-bound in a large one.
//
// The window is a square, unless REACHES lists how far each of its lines goes from the centre.

#if !AS_FLOATS
#define ONLY_COMPARES
#endif
// A constant border must never win. In floats all ones is a NaN, which fmin and fmax pass over.
#define FILL (ERODE || ELEM > 1 ? 0xFFFFFFFFu : 0u)

#include "common/image.clh"
#include "common/strip.clh"

typedef int Params;

INLINE value pick(value a, value b) {
#if ELEM == 1
  return ERODE ? min(a, b) : max(a, b);
#else
  return ERODE ? fmin(a, b) : fmax(a, b);
#endif
}

#ifdef REACHES

INLINE value across(const Params* params, const value* window) { return window[LEFT * CN]; }

// Every line grows outwards in the same order, so the compiler shares those steps among them.
INLINE value fold(const Params* params, value so_far, int line, value best, const value* window) {
  const int reaches[TAPS] = {REACHES};
#pragma unroll
  for (int i = 1; i <= LEFT; ++i) {
    if (i <= reaches[line])
      best = pick(pick(best, window[(LEFT - i) * CN]), window[(LEFT + i) * CN]);
  }
  return line == 0 ? best : pick(so_far, best);
}

#else

INLINE value across(const Params* params, const value* window) {
  value best = window[0];
#pragma unroll
  for (int i = 1; i < TAPS; ++i) best = pick(best, window[i * CN]);
  return best;
}

INLINE value fold(const Params* params, value so_far, int line, value shared, const value* window) {
  return line == 0 ? shared : pick(so_far, shared);
}

#endif

#include "filters/stencil.clh"
