// Mean shift in position and colour, for 8UC4.
//
// A work-item follows one pixel. Neighbours walk nearly the same windows, so the reads hit the
// cache, and integer arithmetic bounds it: a distance and five sums for each pixel of each window.
// SP is the window's radius; with ENDS, the final position is written too.

#include "image.clh"

INLINE int3 colour_of(uint pixel) { return convert_int3(as_uchar4(pixel).xyz); }

INLINE int squared(int3 v) { return mad24(v.x, v.x, mad24(v.y, v.y, mul24(v.z, v.z))); }

kernel GROUP_SIZE void mean_shift(READS(src), WRITES(dst), int range_squared, int steps
#if ENDS
                                  ,
                                  WRITES(ends)
#endif
) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int2 start = (int2)(get_global_id(0), get_global_id(1));
  if (start.x >= src.cols || start.y >= src.rows) return;
  const uint own = pixel_inside(src, start.x, start.y);
  int2 at = start;
  int3 colour = colour_of(own);

  for (int step = 0; step < steps; ++step) {
    const int2 first = max(at - SP, (int2)(0));
    const int2 last = min(at + SP, (int2)(src.cols - 1, src.rows - 1));
    uint count = 0;
    uint2 place_sum = 0;  // from `first`, so that it stays small
    uint3 colour_sum = 0;
    for (int y = first.y; y <= last.y; ++y) {
      const uint count_before = count;
#pragma unroll
      for (int i = 0; i <= 2 * SP; ++i) {
        const int3 other = colour_of(pixel_inside(src, min(first.x + i, last.x), y));
        if (first.x + i > last.x || squared(other - colour) > range_squared) continue;
        ++count;
        place_sum.x += i;
        colour_sum += convert_uint3(other);
      }
      place_sum.y += (count - count_before) * (y - first.y);
    }
    if (count == 0) break;
    const int2 next = first + convert_int2(place_sum / count);
    const int3 next_colour = convert_int3(colour_sum / count);
    const int moved = abs(next.x - at.x) + abs(next.y - at.y);
    const int change = moved + squared(next_colour - colour);
    at = next;
    colour = next_colour;
    if (moved == 0 || change <= 1) break;
  }

  const uint result = as_uint((uchar4)(convert_uchar3(colour), as_uchar4(own).w));
  store_words(target_at(dst, start.x, start.y), 1, &result);
#if ENDS
  vstore2(convert_short2(at), start.x,
          (global short*)(ends_base + ends_offset + start.y * ends_step));
#endif
}
