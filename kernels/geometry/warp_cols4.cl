// The plain warp of one 8-bit channel with a constant border, four output pixels a work-item.
//
// Taps come straight from global memory, so the rate of scattered loads bounds it. The cubic
// weights come from a table of the 32 phases, kept in local memory because neighbours read
// different entries, which constant memory would serve one by one.

#include "common/image.clh"
#include "common/instructions.clh"
#include "geometry/warp_map.clh"

INLINE float weighted_line(Source src, int x, int y, float4 weights, uint fill, bool inside) {
  float taps[4] = {0};
#pragma unroll
  for (int i = 0; i < TAPS; ++i) {
    taps[i] = scaled_byte(
        inside ? pixel_inside(src, x + i, y) : pixel_anywhere(src, x + i, y, fill), 0, 1);
  }
  const float two = taps[0] * weights.x + taps[1] * weights.y;
  return TAPS == 2 ? two : two + taps[2] * weights.z + taps[3] * weights.w;
}

INLINE uint weighted_block(Source src, int2 at, float4 across, float4 down, uint fill,
                           bool inside) {
  float weights[4];
  vstore4(down, 0, weights);
  float sum = 0;
#pragma unroll
  for (int i = 0; i < TAPS; ++i) {
    sum += weighted_line(src, at.x, at.y + i, across, fill, inside) * weights[i];
  }
  return convert_uchar_sat_rte(sum);
}

INLINE float4 weights_at(int phase, local const float4* table) {
  return TAPS == 4 ? table[phase] : (float4)(1 - phase / 32.0f, phase / 32.0f, 0, 0);
}

INLINE uint sample(Source src, int2 position, local const float4* table, uint fill) {
  const int2 at = first_tap(position);
  if (TAPS == 1) return pixel_anywhere(src, at.x, at.y, fill);
  if (at.x <= -TAPS || at.y <= -TAPS || at.x >= src.cols || at.y >= src.rows) return fill;
  const float4 across = weights_at(position.x & 31, table);
  const float4 down = weights_at(position.y & 31, table);
  return holds(src, at.x, at.y, TAPS, TAPS) ? weighted_block(src, at, across, down, fill, true)
                                            : weighted_block(src, at, across, down, fill, false);
}

kernel GROUP_SIZE void NAME(READS(src), WRITES(dst), Matrix matrix, uint fill) {
#if TAPS < 4
  local float4* table = 0;  // PoCL 5 aborts on an array that is never used
#else
  local float4 table[32];
  if (local_index() < 32) {
    table[local_index()] = convert_float4(cubic_weights(local_index())) * 0x1p-17f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * 4;
  const int y = get_global_id(1);
  if (x >= dst.cols || y >= dst.rows) return;

  const Mapper mapper = mapper_at(matrix, x, y);
  uint word = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) word |= sample(src, map_any(mapper, i, 0), table, fill) << 8 * i;
  store_quad(dst, x, y, &word);
}
