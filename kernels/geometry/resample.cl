// Interpolation of 8-bit images at any positions: from two maps (REMAP), or of a resize. A
// work-item makes four pixels. A remap is bound by reading its maps, a resize by its gathers.

#include "common/image.clh"

#define PHASE_BITS (REMAP ? 5 : 11)  // as in OpenCV
#define PHASES (1 << PHASE_BITS)

// Adds pixel `index` of four to `words`, from a position in units of a phase.
INLINE void sample(Source src, int2 position, int index, uint* words) {
  const int x = position.x >> PHASE_BITS;
  const int y = position.y >> PHASE_BITS;
  uint taps[4];
  if (holds(src, x, y, 2, 2)) {
#pragma unroll
    for (int i = 0; i < 4; ++i) taps[i] = pixel_inside(src, x + i % 2, y + i / 2);
  } else {
    const int columns[2] = {border_index(x, src.cols), border_index(x + 1, src.cols)};
    const int lines[2] = {border_index(y, src.rows), border_index(y + 1, src.rows)};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      taps[i] =
          (columns[i % 2] | lines[i / 2]) < 0 ? 0 : pixel_inside(src, columns[i % 2], lines[i / 2]);
    }
  }
  const uint right = position.x & (PHASES - 1);
  const uint down = position.y & (PHASES - 1);
#pragma unroll
  for (int c = 0; c < CN; ++c) {
    const uint upper = byte_of(taps, c) * (PHASES - right) + byte_of(taps + 1, c) * right;
    const uint lower = byte_of(taps + 2, c) * (PHASES - right) + byte_of(taps + 3, c) * right;
    const uint level =
        (upper * (PHASES - down) + lower * down + PHASES * PHASES / 2) >> 2 * PHASE_BITS;
    words[(index * CN + c) / 4] |= level << (index * CN + c) % 4 * 8;
  }
}

#if REMAP

// Four positions from a map, the last repeated beyond its end. OpenCV keeps whole pixels in 16
// bits.
INLINE int4 positions(Source map, int x, int y) {
  global const float* line = source_floats(map, y);
  const int last = map.cols - 1;
  const float4 read = MAP_ALIGN >= 16 && x + 3 <= last
                          ? ((global const float4*)line)[x / 4]
                          : (float4)(line[x], line[min(x + 1, last)], line[min(x + 2, last)],
                                     line[min(x + 3, last)]);
  const float4 limited = fmin(fmax(read, (float4)-32768.0f), (float4)32767.0f);
  return as_int4(limited * PHASES + ROUNDER) - ROUNDER_BITS;
}

kernel GROUP_SIZE void remap_linear(READS(src), READS(across), READS(down), WRITES(dst)) {
  const Source src = SOURCE(src), across = SOURCE(across), down = SOURCE(down);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * 4;
  const int y = get_global_id(1);
  if (x >= dst.cols || y >= dst.rows) return;
  const int4 xs = positions(across, x, y);
  const int4 ys = positions(down, x, y);
  uint words[CN] = {0};
  sample(src, (int2)(xs.s0, ys.s0), 0, words);
  sample(src, (int2)(xs.s1, ys.s1), 1, words);
  sample(src, (int2)(xs.s2, ys.s2), 2, words);
  sample(src, (int2)(xs.s3, ys.s3), 3, words);
  store_quad(dst, x, y, words);
}

#else

// Where the centre of output pixel i lies. `step` is source pixels an output pixel, times 2^32.
INLINE int position_of(int i, long step) {
  const long exact = i * step + step / 2 - (1L << 31);
  return (exact + (1L << (31 - PHASE_BITS))) >> (32 - PHASE_BITS);
}

kernel GROUP_SIZE void resize_linear(READS(src), WRITES(dst), long step_x, long step_y) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * 4;
  const int y = get_global_id(1);
  if (x >= dst.cols || y >= dst.rows) return;
  uint words[CN] = {0};
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    sample(src, (int2)(position_of(x + i, step_x), position_of(y, step_y)), i, words);
  }
  store_quad(dst, x, y, words);
}

INLINE float4 floats_at(Source src, int x, int y) {
  return convert_float4(as_uchar4(pixel_inside(src, x, y)));
}

// The weight of a tap at a distance of up to 2, with A = -0.75.
INLINE float cubic_weight(float d) {
  return d <= 1 ? (1.25f * d - 2.25f) * d * d + 1 : -0.75f * (d - 1) * (d - 2) * (d - 2);
}

INLINE float4 cubic_pixel(Source src, int x, int y, long step_x, long step_y) {
  const int2 position = (int2)(position_of(x, step_x), position_of(y, step_y));
  const int2 first = (position >> PHASE_BITS) - 1;
  const float2 from_first = convert_float2(position & (PHASES - 1)) * (1.0f / PHASES) + 1;
  float4 sum = 0;
#pragma unroll
  for (int j = 0; j < 4; ++j) {
    float4 line = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      line +=
          cubic_weight(fabs(from_first.x - i)) *
          floats_at(src, clamp(first.x + i, 0, src.cols - 1), clamp(first.y + j, 0, src.rows - 1));
    }
    sum += cubic_weight(fabs(from_first.y - j)) * line;
  }
  return sum;
}

// How much of source pixel i lies in a range, times 2^32.
INLINE float overlap(long2 range, int i) {
  return min(range.y, (i + 1L) << 32) - max(range.x, (long)i << 32);
}

// The mean of what an output pixel covers of the image.
INLINE float4 area_pixel(Source src, int x, int y, long step_x, long step_y) {
  const long2 across = (long2)(x * step_x, min((x + 1) * step_x, (long)src.cols << 32));
  const long2 down = (long2)(y * step_y, min((y + 1) * step_y, (long)src.rows << 32));
  float4 sum = 0;
  for (int j = down.x >> 32; j <= (down.y - 1) >> 32; ++j) {
    float4 line = 0;
    for (int i = across.x >> 32; i <= (across.y - 1) >> 32; ++i)
      line += overlap(across, i) * floats_at(src, i, j);
    sum += overlap(down, j) * line;
  }
  return sum / ((float)(across.y - across.x) * (down.y - down.x));
}

#define RESIZE_BY(name, pixel)                                                                  \
  kernel GROUP_SIZE void name(READS(src), WRITES(dst), long step_x, long step_y) {              \
    const Source src = SOURCE(src);                                                             \
    const Target dst = TARGET(dst);                                                             \
    const int first = get_group_id(0) * (4 * GROUP_X) + get_local_id(0), y = get_global_id(1);  \
    for (int x = first; x < min(first + 4 * GROUP_X, dst.cols) && y < dst.rows; x += GROUP_X) { \
      const uint word = as_uint(convert_uchar4_sat_rte(pixel(src, x, y, step_x, step_y)));      \
      for (int c = 0; c < CN; ++c) target_at(dst, x, y)[c] = word >> 8 * c;                     \
    }                                                                                           \
  }

RESIZE_BY(resize_cubic, cubic_pixel)
RESIZE_BY(resize_area, area_pixel)

#endif
