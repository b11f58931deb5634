// BGR to Canny's edges, in three launches and with no wait for the host.
//
// `classify` takes a tile through grey, the blur and the gradient in local memory, and keeps the
// ridges. Hysteresis is then a union-find: pixel i has the label i + 1, and the label 0 stands for
// all strong pixels. `join` unites each weak pixel with its neighbours, and `resolve` keeps those
// whose root is 0. A link only ever gets smaller, so a stale read costs a step and no more.

#include "common/image.clh"

#define NO_RIDGE (-1)
#define STRONG 0

#define TILE_X 64
#define TILE_Y 16
#define SPAN(halo) (TILE_X + 2 * (halo))
#define AREA(halo) (SPAN(halo) * (TILE_Y + 2 * (halo)))
#define EACH(i, halo) for (int i = local_index(); i < AREA(halo); i += GROUP_ITEMS)
#define POSITION(i, halo) (corner + (int2)((i) % SPAN(halo), (i) / SPAN(halo)) - (halo))
#define INDEX(p, halo) (((p).y - corner.y + (halo)) * SPAN(halo) + (p).x - corner.x + (halo))

// Which neighbours lie along a gradient: 0 across, 1 down, 2 and 3 on the diagonals. 13573 is
// tan(22.5 degrees) times 2^15.
INLINE int sector_of(int dx, int dy) {
  const int flat = (int)abs(dx) * 13573, rise = (int)abs(dy) << 15;
  return rise < flat ? 0 : rise > flat + ((int)abs(dx) << 16) ? 1 : (dx ^ dy) < 0 ? 3 : 2;
}

kernel GROUP_SIZE void classify(READS(src), WRITES(links), int low, int high) {
  local uchar grey[AREA(3)], blurred[AREA(2)];
  local ushort gradients[AREA(1)];  // the magnitude times 4, plus the sector
  const Source src = SOURCE(src);
  const int2 corner = (int2)(get_group_id(0) * TILE_X, get_group_id(1) * TILE_Y);
  const int2 last = (int2)(src.cols - 1, src.rows - 1);

  EACH(i, 3) {
    const int2 p = POSITION(i, 3);
    const int3 bgr = convert_int3(
        vload3(0, source_at(src, border_index(p.x, src.cols), border_index(p.y, src.rows))));
    grey[i] = (bgr.x * 3735 + bgr.y * 19235 + bgr.z * 9798 + (1 << 14)) >> 15;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH(i, 2) {
    const int2 p = clamp(POSITION(i, 2), (int2)0, last);  // Canny repeats the rim
    int sum = 8;
#pragma unroll
    for (int row = -1; row <= 1; ++row) {
      local const uchar* g = grey + INDEX(p, 3) + row * SPAN(3);
      sum += (g[-1] + 2 * g[0] + g[1]) * (row == 0 ? 2 : 1);
    }
    blurred[i] = sum >> 4;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH(i, 1) {
    const int2 p = POSITION(i, 1);
    local const uchar *b = blurred + INDEX(p, 2), *up = b - SPAN(2), *down = b + SPAN(2);
    const int dx = up[1] - up[-1] + 2 * (b[1] - b[-1]) + down[1] - down[-1];
    const int dy = down[-1] - up[-1] + 2 * (down[0] - up[0]) + down[1] - up[1];
    gradients[i] = holds(src, p.x, p.y, 1, 1) ? (abs(dx) + abs(dy)) * 4 + sector_of(dx, dy) : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH(i, 0) {
    const int2 p = POSITION(i, 0);
    if (p.x > last.x || p.y > last.y) continue;
    local const ushort* g = gradients + INDEX(p, 1);
    const int size = *g / 4, sector = *g % 4;
    const int along = sector == 0 ? 1 : SPAN(1) + (sector == 2) - (sector == 3);
    // Of two equal neighbours in a row or a column, the first is the ridge.
    const bool ridge = size > low && size > g[-along] / 4 && size + (sector < 2) > g[along] / 4;
    const int at = p.y * src.cols + p.x;
    ((global int*)links_base)[at] = !ridge ? NO_RIDGE : size > high ? STRONG : at + 1;
  }
}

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

kernel GROUP_SIZE void join(global uchar* links_base, int step, int offset, int cols, int rows) {
  volatile global int* links = (global int*)links_base;
  const int x = get_global_id(0), y = get_global_id(1), at = y * cols + x;
  // A weak pixel whose link has become STRONG is met by its weak neighbours.
  if (x >= cols || y >= rows || links[at] <= STRONG) return;
  for (int j = max(y - 1, 0); j <= min(y + 1, rows - 1); ++j) {
    for (int i = max(x - 1, 0); i <= min(x + 1, cols - 1); ++i) {
      const int other = links[j * cols + i];
      if (other != NO_RIDGE) unite(links, at + 1, other);
    }
  }
}

kernel GROUP_SIZE void resolve(global uchar* links_base, int step, int offset, int cols, int rows,
                               WRITES(dst)) {
  volatile global int* links = (global int*)links_base;
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= cols || y >= rows) return;
  const int link = links[y * cols + x];
  dst_base[dst_offset + y * dst_step + x] =
      link != NO_RIDGE && root_of(links, link) == STRONG ? 255 : 0;
}
