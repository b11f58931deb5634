// Contrast-limited adaptive equalisation of grey bytes, in two launches. A work-group makes the
// table of one tile, bound by local atomics. Then a pixel mixes four tables, which one load from
// local memory gives it: a cell, between the centres of four tiles, has them packed.

#include "common/image.clh"
#include "common/instructions.clh"
#include "common/runs.clh"
#include "tones/histogram.clh"

#ifndef CELLS

// `tile` is a tile's size. What a level has over `limit` is dealt out to all.
kernel GROUP_SIZE void clahe_tables(READS(src), int4 extent, WRITES(tables), int2 tile, uint limit,
                                    float scale) {
  const Source src = SOURCE_WITHIN(src, extent);
  local Tallies tallies;
  local uint counts[LEVELS], blocks[16], excess;
  if (local_index() == 0) excess = 0;
  clear_tallies(tallies);

  const int left = get_group_id(0) * tile.x, top = get_group_id(1) * tile.y;
  const uint across = (left % 16 + tile.x + 15) / 16;
  for (uint piece = local_index(); piece < across * tile.y; piece += GROUP_ITEMS) {
    const int x = (left & -16) + piece % across * 16, y = top + piece / across;
    if (holds(src, x, y, 16, 1)) {
      uint words[4];
      load_words(source_at(src, x, y), 4, words);
#pragma unroll
      for (int i = 0; i < 16; ++i) {
        if ((uint)(x - left + i) < (uint)tile.x) tally(tallies, byte_of(words, i));
      }
    } else {
      for (int i = max(x, left); i < min(x + 16, left + tile.x); ++i)
        tally(tallies, pixel_anywhere(src, i, y, 0));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_LEVEL(level) {
    const uint count = tally_of(tallies, level);
    counts[level] = min(count, limit);
    if (count > limit) atomic_add(&excess, count - limit);
  }
  sum_blocks(counts, blocks);
  global uchar* table = tables_base + (get_group_id(1) * tables_step + get_group_id(0) * LEVELS);
  EACH_LEVEL(level) {
    const uint rest = excess % LEVELS;  // goes to levels at even distances, from 0 on
    const uint dealt =
        excess / LEVELS * (level + 1) + min(rest, level / (LEVELS / max(rest, 1u)) + 1);
    table[level] =
        convert_uchar_sat_rte((sum_below(counts, blocks, level) + counts[level] + dealt) * scale);
  }
}

#else

// A work-group lies in one row of CELLS cells, of which `bands` groups share the height. A
// work-item walks down WORDS words.
kernel GROUP_SIZE void clahe_apply(READS(src), READS(tables), WRITES(dst), int2 tile, int bands) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  local uint4 cells[CELLS * LEVELS / 4];
  const int cell_y = get_group_id(1) / bands;
  const int group_x = get_group_id(0) * (GROUP_X * 4 * WORDS);
  const int last_x = min(group_x + GROUP_X * 4 * WORDS, src.cols) - 1;
  const int first_cell = (group_x + tile.x / 2) / tile.x,
            last_cell = (last_x + tile.x / 2) / tile.x;

  const int tiles_x = tables_cols / (LEVELS / 4);
  for (int i = local_index(); i < (last_cell - first_cell + 1) * (LEVELS / 4); i += GROUP_ITEMS) {
    uint4 packed = 0;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
      const int x = clamp(first_cell + i / (LEVELS / 4) - 1 + corner % 2, 0, tiles_x - 1);
      const int y = clamp(cell_y - 1 + corner / 2, 0, tables_rows - 1);
      const uint four =
          ((global const uint*)tables_base)[y * tables_cols + x * (LEVELS / 4) + i % (LEVELS / 4)];
      packed |= convert_uint4(as_uchar4(four)) << 8 * corner;
    }
    cells[i] = packed;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int x = get_global_id(0) * (4 * WORDS);
  if (x >= src.cols) return;
  local const uint* starts[4 * WORDS];
  uint weights[4 * WORDS];  // of the left and the right tables, in 2^-14
  int cell = (x + tile.x / 2) / tile.x;
#pragma unroll
  for (int i = 0; i < 4 * WORDS; ++i) {
    const int column = min(x + i, last_x);
    cell += column + tile.x / 2 >= (cell + 1) * tile.x;
    starts[i] = (local const uint*)cells + (cell - first_cell) * LEVELS;
    const int right = (column - cell * tile.x) * (16384.0f / tile.x) + 8192.5f;
    weights[i] = weight_pair((int2)(16384 - right, right));
  }

  const int top = cell_y * tile.y - tile.y / 2, end = min(top + tile.y, src.rows);
  const int first = top + get_group_id(1) % bands * (GROUP_Y * ROWS) + get_local_id(1) * ROWS;
#pragma unroll 4
  for (int y = max(first, 0); y < min(first + ROWS, end); ++y) {
    const float lower = (y - cell_y * tile.y) * (0x1p-14f / tile.y) + 0x1p-15f;
    uint words[WORDS];
    load_run(source_at(src, x, y), src.cols - x, WORDS, words);
    float levels[4 * WORDS];
#pragma unroll
    for (int i = 0; i < 4 * WORDS; ++i) {
      const uint four = starts[i][byte_of(words, i)];
      levels[i] = plus_weighed_bytes(0, four, false, weights[i]) * (0x1p-14f - lower) +
                  plus_weighed_bytes(0, four, true, weights[i]) * lower;
    }
#pragma unroll
    for (int w = 0; w < WORDS; ++w) words[w] = rounded_bytes(levels + 4 * w, false);
    store_run(target_at(dst, x, y), src.cols - x, WORDS, words);
  }
}

#endif
