// The plain bilateral filter, in four variants that differ only in how a tap gets its weight.
//
// A work-item makes one pixel (exp_float4: four) and reads its taps straight from global memory, so
// the rate of loads and conversions bounds them. exp_float has no limit on RADIUS or channels, and
// so also serves the radii that are too large for the tiled kernel.

#include "common/image.clh"

#define LUT 0         // weights from tables in local memory
#define EXP_INT 1     // half_exp of an integer difference
#define EXP_FLOAT 2   // floats throughout
#define EXP_FLOAT4 3  // the same, on four pixels at once

#if VARIANT == EXP_FLOAT4
#define WIDTH 4
#else
#define WIDTH 1
#endif

// The four pixels of a work-item, or the channels of its one.
#if WIDTH == 1 && CN == 1
typedef float Value;
#else
typedef float4 Value;
#endif

typedef struct {
  float colour, space;  // a weight is e^(colour difference^2 + space r^2)
  local const float* by_difference;
  local const float* by_offset;
} Weights;

// `inside` is a constant: away from the edges, the filter runs in a copy with no border in it.
INLINE uint read(Source src, int x, int y, bool inside) {
  return inside ? pixel_inside(src, x, y) : pixel_anywhere(src, x, y, 0);
}

INLINE Value read_value(Source src, int x, int y, bool inside) {
#if WIDTH == 4
  return convert_float4((uint4)(read(src, x, y, inside), read(src, x + 1, y, inside),
                                read(src, x + 2, y, inside), read(src, x + 3, y, inside)));
#elif CN == 1
  return read(src, x, y, inside);
#else
  return convert_float4(as_uchar4(read(src, x, y, inside)));
#endif
}

INLINE Value filtered(Source src, int x, int y, Weights weights, bool inside) {
#if VARIANT <= EXP_INT
  const int centre = read(src, x, y, inside);
#else
  const Value centre = read_value(src, x, y, inside);
#endif
  Value sum = 0.0f, total = 0.0f;
#if RADIUS <= 3
#pragma unroll
#endif
  for (int dy = -RADIUS; dy <= RADIUS; ++dy) {
#if RADIUS <= 7
#pragma unroll
#endif
    for (int dx = -RADIUS; dx <= RADIUS; ++dx) {
      const int r2 = dx * dx + dy * dy;
      if (r2 > RADIUS * RADIUS) continue;
#if VARIANT <= EXP_INT
      const int value = read(src, x + dx, y + dy, inside);
      const int difference = value - centre;
#else
      const Value value = read_value(src, x + dx, y + dy, inside);
#if CN == 1
      const Value difference = value - centre;
#else
      const float difference = dot(fabs(value - centre), (float4)1.0f);
#endif
#endif
#if VARIANT == LUT
      const float weight = weights.by_difference[abs(difference)] *
                           (weights.by_offset[abs(dx)] * weights.by_offset[abs(dy)]);
#else
      const Value weight = half_exp(difference * difference * weights.colour + r2 * weights.space);
#endif
      sum += weight * value;
      total += weight;
    }
  }
  return sum / total;
}

kernel GROUP_SIZE void NAME(READS(src), int4 extent, WRITES(dst), float colour_scale,
                            float space_scale) {
  const Source src = SOURCE_WITHIN(src, extent);
  const Target dst = TARGET(dst);
  Weights weights = {-colour_scale * colour_scale * M_LN2_F, space_scale * M_LN2_F, 0, 0};
#if VARIANT == LUT
  local float by_difference[256], by_offset[RADIUS + 1];
  for (int i = local_index(); i < 256; i += GROUP_ITEMS) {
    by_difference[i] = half_exp(i * i * weights.colour);
  }
  for (int i = local_index(); i <= RADIUS; i += GROUP_ITEMS) {
    by_offset[i] = half_exp(i * i * weights.space);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  weights.by_difference = by_difference;
  weights.by_offset = by_offset;
#endif

  const int x = get_global_id(0) * WIDTH;
  const int y = get_global_id(1);
  if (x >= dst.cols || y >= dst.rows) return;
  const Value result = holds(src, x - RADIUS, y - RADIUS, WIDTH + 2 * RADIUS, 1 + 2 * RADIUS)
                           ? filtered(src, x, y, weights, true)
                           : filtered(src, x, y, weights, false);
#if WIDTH == 4
  const uint word = as_uint(convert_uchar4_sat_rte(result));
  store_quad(dst, x, y, &word);
#elif CN == 1
  *target_at(dst, x, y) = convert_uchar_sat_rte(result);
#else
  vstore3(convert_uchar3_sat_rte(result.xyz), 0, target_at(dst, x, y));
#endif
}
