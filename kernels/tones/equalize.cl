// Equalises a histogram in two launches of a few large work-groups, which each stride over the
// image in pieces of 16 bytes. The first counts, a histogram a group. In the second, every group
// adds those up and makes the table for itself: that costs less than a third launch would. Bound by
// local atomics, and then by memory.

#include "common/image.clh"

#define LEVELS 256

INLINE int pieces_across(Source src) { return (src.cols + 15) / 16; }

// Each level has COPIES counters in neighbouring banks, so that few items of a group collide.
kernel GROUP_SIZE void equalize_count(READS(src), WRITES(parts)) {
  const Source src = SOURCE(src);
  local uint counters[LEVELS * COPIES];
  const int id = get_local_id(0);
  for (int i = id; i < LEVELS * COPIES; i += GROUP_X) counters[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  local uint* own = counters + id % COPIES;
  const uint across = pieces_across(src);
  for (uint piece = get_global_id(0); piece < across * src.rows; piece += get_global_size(0)) {
    const int x = piece % across * 16;
    global const uchar* first = source_at(src, x, piece / across);
    if (x + 16 <= src.cols) {
      uint words[4];
      load_words(first, 4, words);
#pragma unroll
      for (int i = 0; i < 16; ++i) atomic_inc(own + byte_of(words, i) * COPIES);
    } else {
      for (int i = 0; i < src.cols - x; ++i) atomic_inc(own + first[i] * COPIES);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (id >= LEVELS) return;
#pragma unroll
  for (int pass = 0; pass * GROUP_X < LEVELS; ++pass) {
    const int level = id + pass * GROUP_X;
    uint count = 0;
#pragma unroll
    for (int i = 0; i < COPIES; ++i) count += counters[level * COPIES + (i + level) % COPIES];
    ((global uint*)(parts_base + parts_offset))[get_group_id(0) * LEVELS + level] = count;
  }
}

// The darkest level present becomes 0. An image of one level stays as it is.
INLINE uchar new_level(int level, uint up_to_it, uint darkest, int pixels) {
  const int rest = pixels - darkest;
  return rest == 0 ? level : convert_uchar_sat_rte((int)(up_to_it - darkest) * (255.0f / rest));
}

kernel GROUP_SIZE void equalize_apply(READS(src), READS(parts), WRITES(dst)) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  local uint shares[GROUP_X], counts[LEVELS], blocks[16], darkest;
  local uchar table[LEVELS];
  const int id = get_local_id(0);

#if GROUP_X < LEVELS  // a work-item has several levels, and one takes the running sum
  for (int level = id; level < LEVELS; level += GROUP_X) {
    counts[level] = 0;
    for (int i = level; i < (int)get_num_groups(0) * LEVELS; i += LEVELS)
      counts[level] += ((global const uint*)(parts_base + parts_offset))[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0, first = 0;
  for (int level = 0; id == 0 && level < LEVELS; ++level) {
    sum += counts[level];
    if (first == 0) first = sum;
    table[level] = new_level(level, sum, first, src.cols * src.rows);
  }
#else
  uint count = 0;
#pragma unroll 8
  for (int i = id; i < (int)get_num_groups(0) * LEVELS; i += GROUP_X) {
    count += ((global const uint*)(parts_base + parts_offset))[i];
  }
  shares[id] = count;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < LEVELS) {
#pragma unroll
    for (int i = 1; i < GROUP_X / LEVELS; ++i) count += shares[id + i * LEVELS];
    counts[id] = count;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint below = 0;
  if (id < LEVELS) {
#pragma unroll
    for (int i = 0; i < 16; ++i) below += i < id % 16 ? counts[id / 16 * 16 + i] : 0;
    if (id % 16 == 15) blocks[id / 16] = below + count;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < LEVELS) {
#pragma unroll
    for (int i = 0; i < 16; ++i) below += i < id / 16 ? blocks[i] : 0;
    if (below == 0 && count > 0) darkest = count;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < LEVELS) table[id] = new_level(id, below + count, darkest, src.cols * src.rows);
#endif
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint across = pieces_across(src);
  for (uint piece = get_global_id(0); piece < across * src.rows; piece += get_global_size(0)) {
    const int x = piece % across * 16;
    global const uchar* from = source_at(src, x, piece / across);
    global uchar* to = target_at(dst, x, piece / across);
    if (x + 16 <= src.cols) {
      uint words[4], results[4] = {0};
      load_words(from, 4, words);
#pragma unroll
      for (int i = 0; i < 16; ++i) results[i / 4] += (uint)table[byte_of(words, i)] << i % 4 * 8;
      store_words(to, 4, results);
    } else {
      for (int i = 0; i < src.cols - x; ++i) to[i] = table[from[i]];
    }
  }
}
