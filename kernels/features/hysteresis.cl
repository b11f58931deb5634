// Hysteresis over the weak pixels that features/canny.clh has listed, as a union-find. Weak pixel i
// has the label i + 1, and the label 0 stands for all strong pixels. `join` unites each weak pixel
// with its neighbours, and `resolve` keeps those whose root is 0. A link only ever gets smaller, so
// a stale read costs a step and no more. Bound by the latency of following links.

#include "common/image.clh"

#include "common/counters.clh"

#define WEAK 1
#define EDGE 255
#define STRONG 0

#define EACH_WEAK(i) for (uint i = get_global_id(0); i < counters[0]; i += get_global_size(0))

// It halves the path on its way.
INLINE int root_of(volatile global int* links, int label) {
  for (int below = STRONG; label != STRONG;) {
    const int next = links[label - 1];
    if (next == label) break;
    if (below != STRONG) atomic_min(links + below - 1, next);
    below = label;
    label = next;
  }
  return label;
}

INLINE void unite(volatile global int* links, int a, int b) {
  for (;;) {
    a = root_of(links, a), b = root_of(links, b);
    if (a == b) return;
    const int larger = max(a, b);
    b = min(a, b);
    a = atomic_min(links + larger - 1, b);
    if (a == larger) return;  // else another item linked it first, and that link is still owed
  }
}

kernel GROUP_SIZE void join(READS(ridges), WRITES(links), READS(list), COUNTERS) {
  const Source ridges = SOURCE(ridges);
  EACH_WEAK(i) {
    const int at = ((global const int*)list_base)[i], x = at % ridges.cols, y = at / ridges.cols;
    uint strong = 0, earlier = 0;  // a later weak neighbour unites with this pixel in its turn
#pragma unroll
    for (int n = 0; n < 9; ++n) {
      const int2 p = (int2)(x + n % 3 - 1, y + n / 3 - 1);
      const uint kind =
          n != 4 && holds(ridges, p.x, p.y, 1, 1) ? pixel_inside(ridges, p.x, p.y) : 0;
      strong |= kind == EDGE;
      if (n < 4) earlier |= (uint)(kind == WEAK) << n;
    }
    for (uint pending = earlier | strong << 4; pending != 0;) {
      const int n = 31 - clz(pending);
      pending ^= 1u << n;
      unite((global int*)links_base, at + 1,
            n == 4 ? STRONG : at + (n / 3 - 1) * ridges.cols + n % 3);
    }
  }
}

kernel GROUP_SIZE void resolve(WRITES(dst), WRITES(links), READS(list), COUNTERS) {
  const Target dst = TARGET(dst);
  EACH_WEAK(i) {
    const int at = ((global const int*)list_base)[i];
    *target_at(dst, at % dst.cols, at / dst.cols) =
        root_of((global int*)links_base, at + 1) == STRONG ? EDGE : 0;
  }
}
