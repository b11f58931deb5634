// x^2 + y^2 of two images of floats.
//
// A work-item makes four floats of a row. Memory bandwidth bounds it: 12 bytes move for each.
// ALIGNED says that the rows of all three images start on 16 bytes.

#include "common/image.clh"

kernel GROUP_SIZE void magnitude_sqr(READS(xs), READS(ys), WRITES(dst)) {
  const Source xs = SOURCE(xs), ys = SOURCE(ys);
  const Target dst = TARGET(dst);
  const int at = get_global_id(0) * 4, row = get_global_id(1);
  if (row >= dst.rows) return;
  global const float* x = source_floats(xs, row) + at;
  global const float* y = source_floats(ys, row) + at;
  global float* result = target_floats(dst, row) + at;
  const int count = min(4, dst.cols * CN - at);
  if (ALIGNED && count == 4) {
    const float4 a = *(global const float4*)x, b = *(global const float4*)y;
    *(global float4*)result = a * a + b * b;
    return;
  }
  for (int i = 0; i < count; ++i) result[i] = x[i] * x[i] + y[i] * y[i];
}
