// Correlates an image with a template, directly, and if NORMED divides by both their norms. A
// work-group stages PLANES channels of a tile, and one of the template; each work-item then
// keeps PIXELS by ROWS results in registers, so that a value it reads feeds many of them. A small
// template is bound by memory, a large one by arithmetic.
//
// The template is taken in parts of PART_X by PART_Y. SPLIT tells that it has more than one.

#include "common/image.clh"

#define PART_QUADS ((PART_X + 3) / 4)
#define WINDOW_QUADS ((PIXELS + PART_X - 1 + 3) / 4)
#define TILE_QUADS ((GROUP_X - 1) * PIXELS / 4 + WINDOW_QUADS)
#define TILE_LINES (GROUP_Y * ROWS + PART_Y - 1)
#define HALO 0

#include "common/tile.clh"

typedef struct {
  float products[ROWS][PIXELS];
  float energies[ROWS][PIXELS];
} Sums;

// Each line is summed by itself and then added: one chain of all the terms would lose digits.
INLINE void add_part(local const float4* tile, local const float4* part, int2 size, Sums* sums) {
  tile += get_local_id(1) * ROWS * TILE_QUADS + get_local_id(0) * (PIXELS / 4);
  UNROLL_BY(UNROLL)
  for (int line = 0; line < ROWS + size.y - 1; ++line) {
    float window[4 * WINDOW_QUADS], energies[PIXELS] = {0};
    read_quads(tile + line * TILE_QUADS, WINDOW_QUADS, window);
#pragma unroll
    for (int i = 0; i < (NORMED ? PART_X : 0); ++i) {
      if (SPLIT && i >= size.x) continue;
#pragma unroll
      for (int x = 0; x < PIXELS; ++x) energies[x] += window[x + i] * window[x + i];
    }
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
      if ((uint)(line - y) >= (uint)size.y) continue;
      float weights[4 * PART_QUADS], products[PIXELS] = {0};
      read_quads(part + (line - y) * PART_QUADS, PART_QUADS, weights);
#pragma unroll
      for (int i = 0; i < PART_X; ++i) {
#pragma unroll
        for (int x = 0; x < PIXELS; ++x) products[x] += weights[i] * window[x + i];
      }
#pragma unroll
      for (int x = 0; x < PIXELS; ++x) {
        sums->products[y][x] += products[x];
        if (NORMED) sums->energies[y][x] += energies[x];
      }
    }
  }
}

// As in OpenCV: 0 where a norm is, and never beyond 1.
INLINE float normed(float product, float energy, float template_energy) {
  const float norm = sqrt(energy) * sqrt(template_energy);
  return norm > 0 ? clamp(product / norm, -1.0f, 1.0f) : 0;
}

INLINE void store_line(Target dst, int x, int y, const float* values) {
  if (y >= dst.rows) return;
  global float* first = target_floats(dst, y) + x;
  if (x + PIXELS <= dst.cols) {
    uint words[PIXELS];
#pragma unroll
    for (int i = 0; i < PIXELS; ++i) words[i] = as_uint(values[i]);
    store_words((global uchar*)first, PIXELS, words);
    return;
  }
#pragma unroll
  for (int i = 0; i < PIXELS; ++i) {
    if (x + i < dst.cols) first[i] = values[i];
  }
}

kernel GROUP_SIZE void NAME(READS(src), READS(pattern), WRITES(dst)) {
  const Source src = SOURCE(src), pattern = SOURCE(pattern);
  const Target dst = TARGET(dst);
  local Plane tile[PLANES];
  local float4 part[PART_Y * PART_QUADS];
  local float shares[GROUP_ITEMS];
  const int left = get_group_id(0) * GROUP_X * PIXELS;
  const int top = get_group_id(1) * GROUP_Y * ROWS;
  const int parts_across = SPLIT ? (pattern.cols + PART_X - 1) / PART_X : 1;
  const int parts_down = SPLIT ? (pattern.rows + PART_Y - 1) / PART_Y : 1;

  Sums sums = {{{0}}, {{0}}};
  float share = 0;  // of the template's energy
#pragma unroll 1
  for (int step = 0; step < parts_across * parts_down * CN; ++step) {
    const int channel = step % CN;
    const int2 at = (int2)(step / CN % parts_across * PART_X, step / CN / parts_across * PART_Y);
    if (channel % PLANES == 0) stage_tile(src, (int2)(left, top) + at, channel, 1, tile);
    for (int i = local_index(); i < PART_Y * PART_QUADS; i += GROUP_ITEMS) {
      float four[4];
      fetch_anywhere(pattern, at + (int2)(i % PART_QUADS * 4, i / PART_QUADS), channel, 1, four);
      const float4 weights = vload4(0, four);
      part[i] = weights;
      if (NORMED) share += dot(weights, weights);
    }
    if (NORMED) shares[local_index()] = share;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int2 whole = (int2)(PART_X, PART_Y);
    add_part(tile[channel % PLANES], part,
             SPLIT ? min((int2)(pattern.cols, pattern.rows) - at, whole) : whole, &sums);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  float4 energy = 0;
  for (int i = 0; i < (NORMED ? GROUP_ITEMS / 4 : 0); ++i) energy += vload4(i, shares);
#pragma unroll
  for (int y = 0; y < ROWS; ++y) {
#pragma unroll
    for (int x = 0; x < (NORMED ? PIXELS : 0); ++x) {
      sums.products[y][x] = normed(sums.products[y][x], sums.energies[y][x],
                                   energy.x + energy.y + energy.z + energy.w);
    }
    store_line(dst, left + get_local_id(0) * PIXELS, top + get_local_id(1) * ROWS + y,
               sums.products[y]);
  }
}
