// The integral image on a CPU. A work-item has a band of whole lines, which it reads in order:
// first to sum its columns, and then to write, starting from the sums of the bands above. Bound by
// the running sum along each line.

#include "common/image.clh"

INLINE global uint* sums_of(Target table, int y) {
  return (global uint*)(table.data + y * table.step);
}

kernel GROUP_SIZE void integral_band_sums(READS(src), WRITES(columns), int height) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns);
  const int top = get_global_id(0) * height;
  global uint* restrict sums = sums_of(columns, get_global_id(0));
  for (int x = 0; x < src.cols; ++x) sums[x] = 0;
  for (int y = top; y < min(top + height, src.rows); ++y) {
    global const uchar* line = source_at(src, 0, y);
    for (int x = 0; x < src.cols; ++x) sums[x] += line[x];
  }
}

kernel GROUP_SIZE void integral_band_write(READS(src), WRITES(columns), WRITES(dst), int height) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns), dst = TARGET(dst);
  const int band = get_global_id(0), top = band * height;
  for (int x = 0; band == 0 && x <= src.cols; ++x) sums_of(dst, 0)[x] = 0;
  for (int y = top; y < min(top + height, src.rows); ++y) {
    global const uchar* line = source_at(src, 0, y);
    global const uint* above = sums_of(dst, y);
    global uint* sums = sums_of(dst, y + 1);
    uint sum = sums[0] = 0;
    for (int x = 0; y == top && x < src.cols; ++x) {
      for (int i = 0; i < band; ++i) sum += sums_of(columns, i)[x];
      sums[x + 1] = sum += line[x];
    }
    for (int x = 0; y > top && x < src.cols; ++x) sums[x + 1] = above[x + 1] + (sum += line[x]);
  }
}
