// A bilateral filter on an image that already has its border. A work-item gives one pixel, from
// tables that hold each tap's weight in space and its offset from the centre.

kernel void bilateral_by_tables(global const uchar* padded, int step, global uchar* dst, int2 size,
                                constant float* weights, constant int* offsets,
                                float colour_scale) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  global const uchar* centre = padded + (y + RADIUS) * step + x + RADIUS;
  float sum = 0;
  float total = 0;
  for (int tap = 0; tap < TAPS; ++tap) {
    const float value = centre[offsets[tap]];
    const float weight = weights[tap] * exp(colour_scale * (value - *centre) * (value - *centre));
    sum += weight * value;
    total += weight;
  }
  dst[y * size.x + x] = convert_uchar_sat_rte(sum / total);
}
