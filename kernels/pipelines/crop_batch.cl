// Rectangles of an image to a batch. A work-item makes one pixel of a crop's three planes. The
// rectangles are an argument, so that no buffer is written for them.

#include "common/image.clh"
#include "pipelines/bilinear.clh"

typedef struct {
  ushort sides[4 * MOST_CROPS];  // left, top, width and height of each
} Crops;

// It makes `count` crops, from row `first` of the batch on. `scale` and `shift` are in RGB order.
kernel GROUP_SIZE void crop_batch(READS(src), WRITES(dst), Crops crops, int first, int count,
                                  int2 size, float4 scale, float4 shift) {
  const Target dst = TARGET(dst);
  const int at = get_global_id(0), crop = get_global_id(1), plane = size.x * size.y;
  if (at >= plane || crop >= count) return;
  const int left = crops.sides[4 * crop], top = crops.sides[4 * crop + 1];
  const Source src = {src_base + (src_offset + top * src_step + 3 * left),
                      src_step,
                      0,
                      0,
                      crops.sides[4 * crop + 2],
                      crops.sides[4 * crop + 3]};
  const int y = at / size.x;
  const Taps across = taps_at(at - y * size.x, src.cols, size.x);
  const Taps down = taps_at(y, src.rows, size.y);
  const float3 rgb = BILINEAR(bgr_floats, src, across, down).zyx * scale.xyz + shift.xyz;
  global float* out = target_floats(dst, first + crop) + at;
  out[0] = rgb.x;
  out[plane] = rgb.y;
  out[2 * plane] = rgb.z;
}
