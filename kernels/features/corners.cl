// A corner measure, HARRIS's or the smaller eigenvalue, in one launch. A work-group takes both
// derivatives of a tile into local memory, and then sums their products over each BLOCK. In both
// steps a work-item walks down four columns, as a stencil does. Bound by arithmetic.
//
// The tile has a halo of four columns on each side, and of BLOCK - 1 rows. A work-item takes ROWS
// rows of derivatives, and its SHARE of the results.

#define LEFT (TAPS / 2)
#define RIGHT (TAPS / 2)

#include "common/image.clh"
#include "common/strip.clh"

#define COLUMNS (GROUP_X * 4)
#define LINES (GROUP_Y * ROWS)
#define RESULT_LINES (LINES - (BLOCK - 1))
#define REACH (BLOCK > 1 ? BLOCK / 2 : 1)
#define PASSES (TAPS - 3)
#define SHARE ((RESULT_LINES + GROUP_Y - 1) / GROUP_Y)

typedef struct {
  float k;
  float side, centre;  // the weights with which a 3x3 derivative smooths
} Params;

// The derivatives in x and in y.
typedef struct {
  float4 of[2][LINES][GROUP_X];
} Tile;

INLINE float4 four_at(const float* v) { return (float4)(v[0], v[1], v[2], v[3]); }

// The previous row of each smoothing pass, and the two previous rows of the last.
typedef float Above[PASSES + 2][6];

// Takes in a line, and stores the derivatives that it completes as line `y` of the item's ROWS. A
// larger Sobel filter is the 3x3 one after PASSES sums of neighbours, across and down.
INLINE void take_line(float* v, Above above, Params params, int y, local Tile* tile) {
#pragma unroll
  for (int pass = 0; pass < PASSES; ++pass) {
#pragma unroll
    for (int i = 0; i + 1 < SPAN; ++i) v[i] += v[i + 1];
  }
#pragma unroll
  for (int i = 0; i < PASSES * 6; ++i) {
    const float last = above[i / 6][i % 6];
    above[i / 6][i % 6] = v[i % 6];
    v[i % 6] += last;
  }
  float* middle = above[PASSES];
  float* upper = above[PASSES + 1];
  if (y >= 0) {
    y += get_local_id(1) * ROWS;
    tile->of[0][y][get_local_id(0)] =
        params.side * ((four_at(upper + 2) - four_at(upper)) + (four_at(v + 2) - four_at(v))) +
        params.centre * (four_at(middle + 2) - four_at(middle));
    tile->of[1][y][get_local_id(0)] =
        params.side * ((four_at(v) - four_at(upper)) + (four_at(v + 2) - four_at(upper + 2))) +
        params.centre * (four_at(v + 1) - four_at(upper + 1));
  }
#pragma unroll
  for (int i = 0; i < 6; ++i) upper[i] = middle[i], middle[i] = v[i];
}

// `top` is the first line that the item reads.
INLINE void differentiate_anywhere(Source src, int x, int top, Params params, local Tile* tile) {
  Walk walk;
  start_walk(src, x, top, &walk);
  Above above = {{0}};
  UNROLL_BY(AHEAD)
  for (int y = 1 - TAPS; y < ROWS; ++y) {
    float v[SPAN];
    next_line(src, &walk, v);
    take_line(v, above, params, y, tile);
  }
}

#define MARGIN ((LEFT + 3) / 4 * 4)

// Away from the sides, neighbours too come by wide loads.
INLINE void differentiate_inside(Source src, int x, int top, Params params, local Tile* tile) {
  Above above = {{0}};
  uint words[ROWS + TAPS - 1][(4 + 2 * MARGIN) * ELEM / 4];
#pragma unroll
  for (int i = 0; i < ROWS + TAPS - 1; ++i) {
    const int y = line_index(top + i - src.top, src.rows) + src.top;
#pragma unroll
    for (int q = 0; q <= MARGIN / 2; ++q)
      load_words(source_at(src, x, y) + (4 * q - MARGIN) * ELEM, ELEM, words[i] + q * ELEM);
  }
#pragma unroll
  for (int y = 1 - TAPS; y < ROWS; ++y) {
    float v[SPAN];
#pragma unroll
    for (int i = 0; i < SPAN; ++i) v[i] = element_of(words[y + TAPS - 1], MARGIN - LEFT + i);
    take_line(v, above, params, y, tile);
  }
}

// The border applies to the derivatives anew. What a result needs of it lies in the same tile.
INLINE void extend(int2 origin, int2 size, local Tile* tile) {
  if (all(origin >= 0) && all(origin + (int2)(COLUMNS, LINES) <= size)) return;
  local float* cells = (local float*)tile;
  for (int i = local_index(); i < 2 * REACH * (LINES + COLUMNS); i += GROUP_ITEMS) {
    const int beyond = i % (2 * REACH) - REACH, along = i / (2 * REACH);
    const int2 rim = beyond < 0 ? (int2)beyond : size + beyond;
    const int2 at =
        along < LINES ? (int2)(rim.x, origin.y + along) : (int2)(origin.x + along - LINES, rim.y);
    if ((uint)(at.x - origin.x) >= COLUMNS || (uint)(at.y - origin.y) >= LINES) continue;
    if (along >= LINES && (uint)at.x >= (uint)size.x) continue;
    const int x = border_index(at.x, size.x);
    const int y = border_index(at.y, size.y);
    const bool held =
        (x | y) >= 0 && (uint)(x - origin.x) < COLUMNS && (uint)(y - origin.y) < LINES;
    const int from = (y - origin.y) * COLUMNS + x - origin.x;
    const int to = (at.y - origin.y) * COLUMNS + at.x - origin.x;
    cells[to] = held ? cells[from] : 0;
    cells[to + COLUMNS * LINES] = held ? cells[from + COLUMNS * LINES] : 0;
  }
}

// `sum` plus the products at `count` places from `first` on.
INLINE float plus(float sum, const float* a, const float* b, int first, int count) {
#pragma unroll
  for (int i = first; i < first + count; ++i) sum = mad(a[i], b[i], sum);
  return sum;
}

// Four neighbouring blocks. What they have in common is summed once.
INLINE float4 block_sums(const float* a, const float* b) {
  a += 4 - BLOCK / 2, b += 4 - BLOCK / 2;
  const float common = plus(0, a, b, 3, BLOCK - 3);
  const float left = BLOCK > 3 ? plus(common, a, b, 1, 2) : plus(0, a, b, 1, BLOCK - 1);
  const float right = BLOCK > 3 ? plus(common, a, b, BLOCK, 2) : plus(0, a, b, 3, BLOCK - 1);
  return (float4)(plus(left, a, b, 0, 1), plus(left, a, b, BLOCK, 1), plus(right, a, b, 2, 1),
                  plus(right, a, b, BLOCK + 2, 1));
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
  const int read = origin.y - LEFT + (int)get_local_id(1) * ROWS;
  const bool any_row = TALL && BORDER != BORDER_CONSTANT;
  if (holds(src, origin.x - MARGIN, any_row ? src.top : origin.y - LEFT, COLUMNS + 2 * MARGIN,
            any_row ? 1 : LINES + TAPS - 1)) {
    differentiate_inside(src, x, read, params, &tile);
  } else if (x >= 0 && x < dst.cols) {
    differentiate_anywhere(src, x, read, params, &tile);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  extend(origin, (int2)(dst.cols, dst.rows), &tile);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int first = min((int)get_local_id(1) * SHARE, RESULT_LINES - SHARE);
  const int skipped = get_local_id(1) * SHARE - first;
  const int end = dst.rows - top - first;
  if (quad == 0 || quad == GROUP_X - 1 || x >= dst.cols || end <= 0) return;
  // Lines are added in pairs. The first sum is whole once its last line is in.
  float4 sums[3][BLOCK] = {{0}}, above[3] = {0};
  UNROLL_BY(UNROLL)
  for (int y = 1 - BLOCK; y < SHARE; ++y) {
    float dx[12], dy[12];  // the item's four, and four on each side
    read_quads(&tile.of[0][first + y + BLOCK - 1][quad - 1], 3, dx);
    read_quads(&tile.of[1][first + y + BLOCK - 1][quad - 1], 3, dy);
    const float4 across[3] = {block_sums(dx, dx), block_sums(dx, dy), block_sums(dy, dy)};
#pragma unroll
    for (int p = 0; p < 3; ++p) {
      const float4 pair = above[p] + across[p];
      above[p] = across[p];
#pragma unroll
      for (int i = 0; i < BLOCK; ++i) {
        const float4 so_far = sums[p][(i + 1) % BLOCK];
        const float4 taken_in = i == BLOCK - 1 ? across[p] : i == BLOCK - 2 ? pair : so_far + pair;
        sums[p][i] = i % 2 == 1 ? so_far : taken_in;
      }
    }
    if (y >= 0 && y >= skipped && y < end)
      store_measure(dst, x, top + first + y, params.k, sums[0][0], sums[1][0], sums[2][0]);
  }
}
