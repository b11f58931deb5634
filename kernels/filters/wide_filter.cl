// Weighted sums of bytes over a square window of TAPS, too large for a stencil's registers. A
// work-group stages a tile, and a work-item makes 4 by ROWS results, a channel at a time, so that a
// value that it reads feeds many of them. Bound by arithmetic. If APART, each channel has
// work-groups of its own, which fills the device with a smaller image. Otherwise the tile holds
// PLANES channels at once: one, or all, which spares a small image the waits between them.

#include "common/image.clh"

#define BEFORE (TAPS / 2)
#define HALO ((BEFORE + 3) / 4 * 4)
#define TILE_QUADS (GROUP_X + HALO / 2)
#define TILE_LINES (GROUP_Y * ROWS + TAPS - 1)

#include "common/tile.clh"

typedef struct {
  float delta;
  float weights[TAPS][TAPS];
} Params;

// Gives each row's four results as the bytes of a word.
INLINE void filter(local const float4* first, const Params* params, uint* results) {
  float sums[ROWS][4];
#pragma unroll
  for (int i = 0; i < 4 * ROWS; ++i) sums[i / 4][i % 4] = params->delta;
#pragma unroll
  for (int line = 0; line < ROWS + TAPS - 1; ++line) {
    float window[4 + 2 * HALO];
    read_quads(first + line * TILE_QUADS, 1 + HALO / 2, window);
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
      if ((uint)(line - y) >= TAPS) continue;
#pragma unroll
      for (int i = 0; i < 4 * TAPS; ++i) {
        sums[y][i % 4] = mad(params->weights[line - y][i / 4],
                             window[HALO - BEFORE + i % 4 + i / 4], sums[y][i % 4]);
      }
    }
  }
#pragma unroll
  for (int y = 0; y < ROWS; ++y) results[y] = rounded_bytes(sums[y], true);
}

kernel GROUP_SIZE void wide_filter(READS(src), int4 extent, WRITES(dst), Params params) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  local Plane tile[PLANES];
  const int2 corner =
      (int2)(get_group_id(0) / (APART ? CN : 1) * GROUP_X * 4, get_group_id(1) * GROUP_Y * ROWS);
  const int quad = get_local_id(0), first = get_local_id(1) * ROWS;

#if APART
  const int channel = get_group_id(0) % CN;
  stage_tile(src, corner - (int2)(HALO, BEFORE), channel, 1, tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint results[ROWS];
  filter(&tile[0][first * TILE_QUADS + quad], &params, results);
#pragma unroll
  for (int i = 0; i < 4 * ROWS; ++i) {
    const int x = corner.x + 4 * quad + i % 4, y = corner.y + first + i / 4;
    if (x < dst.cols && y < dst.rows) target_at(dst, x, y)[channel] = byte_of(results, i);
  }
#else
  uint planar[CN][ROWS] = {{0}};  // each channel moves up a place as the next comes in
#pragma unroll 1
  for (int c = 0; c < CN; c += PLANES) {
    if (c > 0) barrier(CLK_LOCAL_MEM_FENCE);
    stage_tile(src, corner - (int2)(HALO, BEFORE), c, 1, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
    for (int plane = 0; plane < PLANES; ++plane) {
#pragma unroll
      for (int i = 0; i < (CN - 1) * ROWS; ++i)
        planar[i / ROWS][i % ROWS] = planar[i / ROWS + 1][i % ROWS];
      filter(&tile[plane][first * TILE_QUADS + quad], &params, planar[CN - 1]);
    }
  }

#pragma unroll
  for (int y = 0; y < ROWS; ++y) {
    uint words[CN] = {0};
#pragma unroll
    for (int i = 0; i < 4 * CN; ++i)
      words[i / 4] |= byte_of(&planar[i % CN][y], i / CN) << i % 4 * 8;
    store_quad(dst, corner.x + 4 * quad, corner.y + first + y, words);
  }
#endif
}
