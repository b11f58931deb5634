// Mean shift in position and colour, for 8UC4.
//
// A work-item follows one pixel. Neighbours walk nearly the same windows, so the reads hit the
// cache, and integer arithmetic bounds it: a distance and five sums for each pixel of each window.
// SP is the window's radius; with ENDS, the final position is written too.
//
// The window is masked, not clamped: NVIDIA's driver 580 miscompiles it with vector min and max.

#include "common/image.clh"

INLINE int3 colour_of(uint pixel) { return convert_int3(as_uchar4(pixel).xyz); }

INLINE int squared(int3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }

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
    uint count = 0;
    uint2 place_sum = 0;  // from the window's corner
    uint3 colour_sum = 0;
    for (int down = 0; down <= 2 * SP; ++down) {
      const int y = at.y - SP + down;
      if ((uint)y >= (uint)src.rows) continue;
#pragma unroll
      for (int across = 0; across <= 2 * SP; ++across) {
        const int x = at.x - SP + across;
        const bool exists = (uint)x < (uint)src.cols;
        const int3 other = colour_of(pixel_inside(src, exists ? x : start.x, y));
        const uint in = exists & (squared(other - colour) <= range_squared);
        count += in;
        place_sum += in * (uint2)(across, down);
        colour_sum += in * convert_uint3(other);
      }
    }
    if (count == 0) break;
    const int2 next = at - SP + (int2)(place_sum.x / count, place_sum.y / count);
    const int3 next_colour =
        (int3)(colour_sum.x / count, colour_sum.y / count, colour_sum.z / count);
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
