// The running sum down each column of an image of floats, in one pass.
//
// A group owns GROUP_X columns and walks down them, GROUP_Y * ROWS rows at a step. A work-item sums
// ROWS rows in registers, and the group passes the totals down through local memory. Each float is
// read and written once, so memory bandwidth bounds it, given enough columns to fill the device.

#include "common/image.clh"

#define ROWS 16

kernel GROUP_SIZE void column_sum(READS(src), WRITES(dst)) {
  local float totals[GROUP_Y][GROUP_X];
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0), column = get_local_id(0), part = get_local_id(1);
  const int rows = x < src.cols * CN ? src.rows : 0;
  float above = 0;
  for (int top = 0; top < src.rows; top += GROUP_Y * ROWS) {
    const int y = top + part * ROWS;
    float sums[ROWS];
#pragma unroll
    for (int i = 0; i < ROWS; ++i) sums[i] = y + i < rows ? source_floats(src, y + i)[x] : 0;
#pragma unroll
    for (int i = 1; i < ROWS; ++i) sums[i] += sums[i - 1];
    totals[part][column] = sums[ROWS - 1];
    barrier(CLK_LOCAL_MEM_FENCE);

    float before = 0, all = 0;
#pragma unroll
    for (int i = 0; i < GROUP_Y; ++i) {
      if (i == part) before = all;
      all += totals[i][column];
    }
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
      if (y + i < rows) target_floats(dst, y + i)[x] = above + (before + sums[i]);
    }
    above += all;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
