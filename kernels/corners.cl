// A corner measure, HARRIS's or the smaller eigenvalue, in one launch. A work-group takes both
// derivatives of a tile into local memory, and then sums their products over each BLOCK. In both
// steps a work-item walks down four columns, as a stencil does. Bound by arithmetic.
//
// The tile has four columns to spare on each side, and BLOCK - 1 lines.

#define LEFT (TAPS / 2)
#define RIGHT (TAPS / 2)

#include "image.clh"
#include "lines.clh"

#define COLUMNS (GROUP_X * 4)
#define LINES (GROUP_Y * STRIP_LINES)
#define RESULT_LINES (LINES - (BLOCK - 1))

typedef struct {
  float k;
  float slope[TAPS];
  float smooth[TAPS];
} Params;

// The derivatives in x and in y.
typedef struct {
  float4 of[2][LINES][GROUP_X];
} Tile;

INLINE void differentiate(Source src, int x, int top, const Params* params, local Tile* tile) {
  const int first = get_local_id(1) * STRIP_LINES;
  const Strip strip = strip_at(src, x);
  Line ahead;
  fetch_line(src, &strip, top + first - LEFT, &ahead);
  float4 dx[TAPS] = {0}, dy[TAPS] = {0};
#pragma unroll 1
  for (int y = first - (TAPS - 1); y < first + STRIP_LINES; ++y) {
    float v[SPAN];
    unpack_line(&ahead, v);
    fetch_line(src, &strip, top + y + TAPS - LEFT, &ahead);
    float4 sloped = 0, smoothed = 0;
#pragma unroll
    for (int i = 0; i < TAPS; ++i) {
      const float4 taps = (float4)(v[i], v[i + 1], v[i + 2], v[i + 3]);
      if (i != LEFT) sloped += params->slope[i] * taps;
      smoothed += params->smooth[i] * taps;
    }
#pragma unroll
    for (int i = 0; i < TAPS; ++i) {
      dx[i] = params->smooth[TAPS - 1 - i] * sloped + (i + 1 < TAPS ? dx[(i + 1) % TAPS] : 0);
      dy[i] = params->slope[TAPS - 1 - i] * smoothed + (i + 1 < TAPS ? dy[(i + 1) % TAPS] : 0);
    }
    if (y < first) continue;
    tile->of[0][y][get_local_id(0)] = dx[0];
    tile->of[1][y][get_local_id(0)] = dy[0];
  }
}

// The border applies to the derivatives anew. What a result needs of it lies in the same tile.
INLINE void extend(int2 origin, int2 size, local Tile* tile) {
  if (all(origin >= 0) && all(origin + (int2)(COLUMNS, LINES) <= size)) return;
  local float* cells = (local float*)tile;
  for (int i = local_index(); i < COLUMNS * LINES; i += GROUP_ITEMS) {
    const int2 at = origin + (int2)(i % COLUMNS, i / COLUMNS);
    if (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y) continue;
    const int x = border_index(at.x, size.x);
    const int y = border_index(at.y, size.y);
    const bool held =
        (x | y) >= 0 && (uint)(x - origin.x) < COLUMNS && (uint)(y - origin.y) < LINES;
    const int from = (y - origin.y) * COLUMNS + x - origin.x;
    cells[i] = held ? cells[from] : 0;
    cells[i + COLUMNS * LINES] = held ? cells[from + COLUMNS * LINES] : 0;
  }
}

// Twelve derivatives: the item's four, and four on each side.
INLINE void read_around(local const float4* own, float* values) {
#pragma unroll
  for (int i = 0; i < 3; ++i) {
    const float4 four = own[i - 1];
    values[4 * i] = four.x, values[4 * i + 1] = four.y;
    values[4 * i + 2] = four.z, values[4 * i + 3] = four.w;
  }
}

INLINE float4 block_sums(const float* a, const float* b) {
  float4 sums = 0;
#pragma unroll
  for (int i = 4 - BLOCK / 2; i < 4 - BLOCK / 2 + BLOCK; ++i) {
    sums +=
        (float4)(a[i], a[i + 1], a[i + 2], a[i + 3]) * (float4)(b[i], b[i + 1], b[i + 2], b[i + 3]);
  }
  return sums;
}

INLINE void store_measure(Target dst, int x, int y, float k, float4 xx, float4 xy, float4 yy) {
#if HARRIS
  const float4 measure = xx * yy - xy * xy - k * (xx + yy) * (xx + yy);
#else
  const float4 gap = 0.5f * (xx - yy);
  const float4 measure = 0.5f * (xx + yy) - sqrt(gap * gap + xy * xy);
#endif
  global float* first = target_floats(dst, y) + x;
  if (DST_ALIGN >= 16 && x + 4 <= dst.cols) {
    *(global float4*)first = measure;
    return;
  }
  first[0] = measure.s0;
  if (x + 1 < dst.cols) first[1] = measure.s1;
  if (x + 2 < dst.cols) first[2] = measure.s2;
  if (x + 3 < dst.cols) first[3] = measure.s3;
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst), Params params) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  local Tile tile;
  const int quad = get_local_id(0);
  const int top = get_group_id(1) * RESULT_LINES;
  const int2 origin = (int2)((int)get_group_id(0) * (COLUMNS - 8) - 4, top - BLOCK / 2);
  const int x = origin.x + 4 * quad;
  if (x >= 0 && x < dst.cols) differentiate(src, x, origin.y, &params, &tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  extend(origin, (int2)(dst.cols, dst.rows), &tile);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int share = (RESULT_LINES + GROUP_Y - 1) / GROUP_Y;
  const int first = get_local_id(1) * share;
  const int end = min(min(first + share, RESULT_LINES), dst.rows - top);
  if (quad == 0 || quad == GROUP_X - 1 || x >= dst.cols || first >= end) return;
  float4 sums[3][BLOCK] = {{0}};
#pragma unroll 1
  for (int y = first - (BLOCK - 1); y < end; ++y) {
    float dx[12], dy[12];
    read_around(&tile.of[0][y + BLOCK - 1][quad], dx);
    read_around(&tile.of[1][y + BLOCK - 1][quad], dy);
    const float4 across[3] = {block_sums(dx, dx), block_sums(dx, dy), block_sums(dy, dy)};
#pragma unroll
    for (int p = 0; p < 3; ++p) {
#pragma unroll
      for (int i = 0; i + 1 < BLOCK; ++i) sums[p][i] = sums[p][i + 1] + across[p];
      sums[p][BLOCK - 1] = across[p];
    }
    if (y >= first) store_measure(dst, x, top + y, params.k, sums[0][0], sums[1][0], sums[2][0]);
  }
}
