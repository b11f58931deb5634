// The integral image of bytes, in tiles of GROUP_X by 32 * STEPS and two launches: each tile's own
// sums, and then each tile again with those of the tiles above and left of it. In a step, a
// work-item has a piece of one of 32 lines. The source is read twice; the result, four times its
// size, is written once, and that bounds it.
//
// `columns` has a line for each row of tiles, with a running sum across each tile. `lines` has a
// line for each column of tiles.

#include "common/image.clh"
#include "common/instructions.clh"
#include "common/runs.clh"

#define STEP_LINES 32
#define PIECE 32  // pixels
#define PIECE_WORDS (PIECE / 4)
#define PIECES (GROUP_X / PIECE)

INLINE global uint* sums_at(Target table, int x, int y) {
  return (global uint*)(table.data + y * table.step) + x;
}

INLINE int top_of(int step) { return ((int)get_group_id(1) * STEPS + step) * STEP_LINES; }

INLINE int own_line(int step) { return top_of(step) + local_index() / PIECES; }

// It is zero beyond the image.
INLINE void load_piece(Source src, int step, uint* words) {
  const int x = get_group_id(0) * GROUP_X + local_index() % PIECES * PIECE, y = own_line(step);
#pragma unroll
  for (int i = 0; i < PIECE_WORDS; ++i) words[i] = 0;
  if (x < src.cols && y < src.rows)
    load_run(source_at(src, x, y), src.cols - x, PIECE_WORDS, words);
}

// The sum of the values of this work-item and those before it.
INLINE uint running_sum(uint value, local uint* values, local uint* blocks) {
  const int id = local_index();
  values[id] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 1; i < 16; ++i) value += i <= id % 16 ? values[max(id - i, 0)] : 0;
  if (id % 16 == 15) blocks[id / 16] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i + 1 < GROUP_X / 16; ++i) value += i < id / 16 ? blocks[i] : 0;
  return value;
}

kernel GROUP_SIZE void integral_tiles(READS(src), WRITES(columns), WRITES(lines)) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns), lines = TARGET(lines);
  // Each piece's columns, summed over the steps in 16 bits, eight at a time. The pitch is odd, so
  // that a line's columns lie in different banks.
  local uint4 eights[PIECE / 8][GROUP_X + 1];
  local uint totals[STEPS][GROUP_X], values[GROUP_X], blocks[GROUP_X / 16];
  const int id = local_index();
  uint words[STEPS][PIECE_WORDS], pairs[2 * PIECE_WORDS] = {0};
#pragma unroll
  for (int step = 0; step < STEPS; ++step) load_piece(src, step, words[step]);
#pragma unroll
  for (int step = 0; step < STEPS; ++step) {
    int total = 0;
#pragma unroll
    for (int i = 0; i < PIECE_WORDS; ++i) {
      total = plus_dot(total, words[step][i], 0x01010101);
      pairs[2 * i] += words[step][i] & 0xFF00FF;
      pairs[2 * i + 1] += words[step][i] >> 8 & 0xFF00FF;
    }
    totals[step][id] = total;
  }
#pragma unroll
  for (int i = 0; i < PIECE / 8; ++i) eights[i][id] = vload4(i, pairs);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int line = id; line < STEPS * STEP_LINES; line += GROUP_X) {
    uint total = 0;
#pragma unroll
    for (int i = 0; i < PIECES; ++i)
      total += totals[line / STEP_LINES][line % STEP_LINES * PIECES + (i + line / 4) % PIECES];
    *sums_at(lines, top_of(0) + line, get_group_id(0)) = total;
  }
  local const uint* pair =
      (local const uint*)&eights[id % PIECE / 8][id / PIECE] + (id % 8 / 4 * 2 + id % 2);
  uint sum = 0;
#pragma unroll
  for (int line = 0; line < STEP_LINES; ++line)
    sum += pair[4 * PIECES * line] >> id % 4 / 2 * 16 & 0xFFFF;
  *sums_at(columns, get_global_id(0), get_group_id(1)) = running_sum(sum, values, blocks);
}

#define PITCH (PIECE / 2 + 1)  // words; an odd number, so that the items write to different banks

kernel GROUP_SIZE void integral_write(READS(src), WRITES(columns), WRITES(lines), WRITES(dst)) {
  const Source src = SOURCE(src);
  const Target columns = TARGET(columns), lines = TARGET(lines), dst = TARGET(dst);
  local uint within[GROUP_X * PITCH];  // the running sums within each piece, in 16 bits
  local uint2 totals[GROUP_X];         // of each piece, and of its share of the tiles to the left
  local uint before[GROUP_X];          // what precedes each piece on its line
  local uint corner;                   // the tiles above those to the left
  const int id = local_index(), x = get_global_id(0);
  const int tiles_left = get_group_id(0), tiles_above = get_group_id(1);
  if (id == 0) corner = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint words[PIECE_WORDS], sum = 0, share = 0;
  load_piece(src, 0, words);
#pragma unroll 16
  for (int i = 0; i < tiles_above; ++i) sum += *sums_at(columns, x, i);
  for (int i = id; i < tiles_left * tiles_above; i += GROUP_X)
    share += *sums_at(columns, i % tiles_left * GROUP_X + GROUP_X - 1, i / tiles_left);
  if (id < tiles_left * tiles_above) atomic_add(&corner, share);
  if (tiles_above == 0 && x < src.cols) *sums_at(dst, x + 1, 0) = 0;
  if (tiles_above == 0 && x == 0) *sums_at(dst, 0, 0) = 0;

#pragma unroll 1
  for (int step = 0; step < STEPS; ++step) {
    uint left = 0, total = 0;
    for (int i = id % PIECES; i < tiles_left; i += PIECES)
      left += *sums_at(lines, own_line(step), i);
#pragma unroll
    for (int i = 0; i < PIECE; i += 2) {
      const uint first = total + byte_of(words, i);
      total = first + byte_of(words, i + 1);
      within[id * PITCH + i / 2] = first | total << 16;
    }
    totals[id] = (uint2)(total, left);
    if (step + 1 < STEPS) load_piece(src, step + 1, words);
    barrier(CLK_LOCAL_MEM_FENCE);
    left = 0;
#pragma unroll
    for (int i = 0; i < PIECES; ++i) {
      const uint2 other = totals[id - id % PIECES + i];
      left += other.y + (i < id % PIECES ? other.x : 0);
    }
    before[id] = left;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (step == 0) sum += corner;
    const int top = top_of(step), height = min(STEP_LINES, src.rows - top);
    if (x < height) *sums_at(dst, 0, top + x + 1) = 0;
#pragma unroll 8
    for (int line = 0; line < (x < src.cols ? height : 0); ++line) {
      const int piece = line * PIECES + id / PIECE;
      sum += before[piece] + (within[piece * PITCH + id % PIECE / 2] >> id % 2 * 16 & 0xFFFF);
      *sums_at(dst, x + 1, top + line + 1) = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
