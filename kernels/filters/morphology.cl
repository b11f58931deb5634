// The least (ERODE) or greatest value in a square window, on the stencil skeleton: a work-item
// walks down a strip of columns. Memory-bound in a small window, and compute-bound in a large one.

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

INLINE value across(const Params* params, const value* window) {
  value best = window[0];
#pragma unroll
  for (int i = 1; i < TAPS; ++i) best = pick(best, window[i * CN]);
  return best;
}

INLINE value fold(const Params* params, value so_far, int line, value shared, const value* window) {
  return line == 0 ? shared : pick(so_far, shared);
}

#include "filters/stencil.clh"
