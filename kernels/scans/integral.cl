// The integral image of bytes, in tiles of GROUP_X by 32 and three launches: each tile's own sums,
// a running sum of those down the image, and each tile again with what lies above and left of it.
// The source is read twice; the result, four times its size, is written once, and that bounds it.
//
// `columns` has a line for each row of tiles, and `lines` one for each column of them.

#include "common/image.clh"

#define TILE_LINES 32
#define PIECE 32  // pixels that one work-item sums along a line
#define PIECES (GROUP_X / PIECE)
#define PITCH (PIECE + 2)  // an odd number of words, so that the items write to different banks

typedef struct {
  ushort within[GROUP_X * PITCH];  // the running sum within each piece
  uint totals[GROUP_X];
  uint before[GROUP_X];  // what precedes each piece on its line
} Tile;

INLINE global uint* sums_at(Target table, int x, int y) {
  return (global uint*)(table.data + y * table.step) + x;
}

// The line that this work-item sums a piece of.
INLINE int own_line(void) { return get_group_id(1) * TILE_LINES + get_local_id(0) / PIECES; }

// Fills the tile. Returns the sum of the item's line, from `left` up to the end of its piece.
INLINE uint scan_lines(Source src, uint left, local Tile* tile) {
  const int id = get_local_id(0);
  const int x = get_group_id(0) * GROUP_X + id % PIECES * PIECE;
  uint words[PIECE / 4] = {0};
  if (x < src.cols) load_pixels(src, x, own_line(), 0, PIECE / 4, words);
  uint sum = 0;
#pragma unroll
  for (int i = 0; i < PIECE; ++i) tile->within[id * PITCH + i] = sum += byte_of(words, i);
  tile->totals[id] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 1; i < PIECES; ++i) left += i <= id % PIECES ? tile->totals[max(id - i, 0)] : 0;
  tile->before[id] = left;
  barrier(CLK_LOCAL_MEM_FENCE);
  return left + sum;
}

// The sum of one of the tile's lines, up to this work-item's column.
INLINE uint sum_along(local const Tile* tile, int line) {
  const int piece = line * PIECES + get_local_id(0) / PIECE;
  return tile->before[piece] + tile->within[piece * PITCH + get_local_id(0) % PIECE];
}

kernel GROUP_SIZE void integral_tiles(READS(src), WRITES(columns), WRITES(lines)) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns), lines = TARGET(lines);
  local Tile tile;
  const uint total = scan_lines(src, 0, &tile);
  if (get_local_id(0) % PIECES == PIECES - 1) *sums_at(lines, own_line(), get_group_id(0)) = total;
  uint sum = 0;
#pragma unroll 8
  for (int line = 0; line < TILE_LINES; ++line) sum += sum_along(&tile, line);
  *sums_at(columns, get_global_id(0), get_group_id(1)) = sum;
}

// Replaces each entry by the sum of those above it. Loads go in batches, to wait for many at once.
kernel void integral_down(WRITES(columns)) {
  const Target columns = TARGET(columns);
  const int x = get_global_id(0);
  uint sum = 0;
  for (int y = 0; y < columns.rows; y += 32) {
    uint batch[32];
#pragma unroll
    for (int i = 0; i < 32; ++i) batch[i] = *sums_at(columns, x, min(y + i, columns.rows - 1));
#pragma unroll
    for (int i = 0; i < 32; ++i) {
      if (y + i < columns.rows) *sums_at(columns, x, y + i) = sum;
      sum += batch[i];
    }
  }
}

kernel GROUP_SIZE void integral_write(READS(src), WRITES(columns), WRITES(lines), WRITES(dst)) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns), lines = TARGET(lines), dst = TARGET(dst);
  local Tile tile;
  const int x = get_global_id(0);
  const int top = get_group_id(1) * TILE_LINES;
  uint left = 0;
  uint sum = *sums_at(columns, x, get_group_id(1));
#pragma unroll 4
  for (int i = 0; i < (int)get_group_id(0); ++i) {
    left += *sums_at(lines, own_line(), i);
    sum += *sums_at(columns, i * GROUP_X + GROUP_X - 1, get_group_id(1));
  }
  scan_lines(src, left, &tile);

  const int height = min(TILE_LINES, src.rows - top);
  if (x < height) *sums_at(dst, 0, top + x + 1) = 0;
  if (x == 0 && top == 0) *sums_at(dst, 0, 0) = 0;
  if (x >= src.cols) return;
  if (top == 0) *sums_at(dst, x + 1, 0) = 0;
#pragma unroll 8
  for (int line = 0; line < height; ++line) {
    *sums_at(dst, x + 1, top + line + 1) = sum += sum_along(&tile, line);
  }
}
