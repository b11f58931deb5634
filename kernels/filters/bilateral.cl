// The bilateral filter over a disc of RADIUS, for one or three channels.
//
// A work-group keeps its tile in local memory as floats, already multiplied by `colour_scale`. A
// tap's whole weight is then one multiply-add and one exp2: 2^(space_scale r^2 - difference^2). A
// work-item makes 4 by ROWS pixels and reads each tile row once for all of them. Two of its own
// pixels give each other the same weight, which is computed once. The rate of exp2 bounds one
// channel; with three, the rate of additions does.

#include "common/image.clh"

#define HALO ((RADIUS + 3) / 4 * 4)
#define TILE_QUADS (GROUP_X + HALO / 2)
#define TILE_LINES (GROUP_Y * ROWS + 2 * RADIUS)
#define PLANES CN

#include "common/tile.clh"

kernel GROUP_SIZE void bilateral(READS(src), int4 extent, WRITES(dst), float colour_scale,
                                 float space_scale) {
  local Plane tile[CN];
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  const int tile_x = get_group_id(0) * (GROUP_X * 4);
  const int tile_y = get_group_id(1) * (GROUP_Y * ROWS);

  stage_tile(src, (int2)(tile_x - HALO, tile_y - RADIUS), 0, colour_scale, tile);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int quad = get_local_id(0);
  const int first_line = get_local_id(1) * ROWS;
  if (tile_x + 4 * quad >= dst.cols || tile_y + first_line >= dst.rows) return;

  // The sums are of differences from the centre, whose own tap has weight 1 and adds nothing.
  float centre[ROWS][CN][4], sum[ROWS][CN][4], total[ROWS][4];
#pragma unroll
  for (int r = 0; r < ROWS; ++r) {
    vstore4((float4)(UNROLL_LINES ? 1.0f : 0.0f), 0, total[r]);
#pragma unroll
    for (int c = 0; c < CN; ++c) {
      vstore4(tile[c][(first_line + RADIUS + r) * TILE_QUADS + quad + HALO / 4], 0, centre[r][c]);
      vstore4((float4)0.0f, 0, sum[r][c]);
    }
  }

#if UNROLL_LINES
#pragma unroll
#else
#pragma unroll 1
#endif
  for (int line = 0; line < ROWS + 2 * RADIUS; ++line) {
    float window[CN][4 + 2 * HALO];
#pragma unroll
    for (int c = 0; c < CN; ++c)
      read_quads(&tile[c][(first_line + line) * TILE_QUADS + quad], 1 + HALO / 2, window[c]);
#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
      const int dy = line - RADIUS - r;
#pragma unroll
      for (int tap = 0; tap <= 2 * RADIUS; ++tap) {
        const int dx = tap % 2 == 0 ? tap / 2 : -(tap + 1) / 2;  // outwards from the centre
        if (dx * dx + dy * dy > RADIUS * RADIUS) break;
        if (UNROLL_LINES && dx == 0 && dy == 0) continue;
        const float space = space_scale * (dx * dx) + space_scale * (dy * dy);
#pragma unroll
        for (int i = 0; i < 4; ++i) {
          const bool mutual = UNROLL_LINES && (uint)(r + dy) < ROWS && (uint)(i + dx) < 4;
          if (mutual && 4 * dy + dx < 0) continue;
          float difference[CN];
#pragma unroll
          for (int c = 0; c < CN; ++c) difference[c] = window[c][HALO + i + dx] - centre[r][c][i];
#if CN == 1
          const float distance = difference[0];
#else
          const float distance = fabs(difference[0]) + fabs(difference[1]) + fabs(difference[2]);
#endif
          const float weight = flushed_exp2(space - distance * distance);
          total[r][i] += weight;
          if (mutual) total[r + dy][i + dx] += weight;
#pragma unroll
          for (int c = 0; c < CN; ++c) {
            sum[r][c][i] += weight * difference[c];
            if (mutual) sum[r + dy][c][i + dx] -= weight * difference[c];
          }
        }
      }
    }
  }

  const float unscale = 1.0f / colour_scale;
#pragma unroll
  for (int r = 0; r < ROWS; ++r) {
    float means[4 * CN];
#pragma unroll
    for (int i = 0; i < 4 * CN; ++i) {
      means[i] =
          (centre[r][i % CN][i / CN] + sum[r][i % CN][i / CN] * fast_recip(total[r][i / CN])) *
          unscale;
    }
    uint words[CN];
#pragma unroll
    for (int i = 0; i < CN; ++i) words[i] = rounded_bytes(means + 4 * i, false);
    store_quad(dst, tile_x + 4 * quad, tile_y + first_line + r, words);
  }
}
