// Affine and perspective warps of 8-bit images with one, three or four channels.
//
// Gathering from global memory along a slanted line touches a new cache line every few pixels. So a
// work-group first copies the box around its tile's footprint into local memory, in 16-byte pieces
// and with the border applied, and gathers from there with no tests. A work-item makes 4 by ROWS
// pixels. Memory traffic bounds nearest; local loads and integer arithmetic bound linear and cubic.
// A tile whose footprint does not fit the box (a strong reduction, a horizon) reads global memory.

#include "common/image.clh"
#include "common/instructions.clh"
#include "geometry/warp_map.clh"

#define TILE_WIDTH (GROUP_X * 4)
#define TILE_HEIGHT (GROUP_Y * ROWS)
#define PIECE_PIXELS (CN == 1 ? 16 : 4)  // three channels take a word each in the box
#define BOX_WIDTH (BOX_PIECES * PIECE_PIXELS)

// The words that a pixel's taps come in: one a tap, or for a grey cubic one a line of them.
#define TAP_WORDS (CN == 1 && TAPS == 4 ? 4 : TAPS * TAPS)

#if CN == 1
typedef uchar Stored;
#else
typedef uint Stored;
#endif

// Each phase's cubic weights in 16 bits, whose sum is 2^14: the first pairs, and then the second
// ones. A phase has a bank of local memory to itself.
INLINE void fill_table(local uint* table) {
  const int phase = local_index();
  if (TAPS < 4 || phase >= 32) return;
  const int4 rounded = (cubic_weights(phase) + 4) >> 3;
  table[phase] = weight_pair(rounded.xy);
  table[32 + phase] = weight_pair((int2)(16384 - rounded.x - rounded.y - rounded.w, rounded.w));
}

INLINE uint linear(const uint* taps, int2 phase) {
#if CN == 1
  const int upper = taps[0] * (32 - phase.x) + taps[1] * phase.x;
  const int lower = taps[2] * (32 - phase.x) + taps[3] * phase.x;
  return (upper * (32 - phase.y) + lower * phase.y + 512) >> 10;
#else
  const uint across = 32 + phase.x * 0xFFFF;  // a weight_pair
  const int4 upper = plus_weighed_pixels(512, taps[0], taps[1], across * (32 - phase.y));
  const uint4 sums = as_uint4(plus_weighed_pixels(upper, taps[2], taps[3], across * phase.y)) << 14;
  const uint channels[4] = {sums.x, sums.y, sums.z, sums.w};
  return top_bytes(channels);
#endif
}

// A line's sum starts from the bits of 9 * 2^20, and so is that float plus itself, unconverted.
#define LINE_START 0x4B100000
#define LINE_START_LEVELS 576.0f

// The weights down sum to one, so three of them are enough, on the differences from the third line.
INLINE uint cubic(local const uint* table, const uint* taps, int2 phase) {
  const uint left = table[phase.x], right = table[32 + phase.x];
  const float t = as_float(0x48800000 | phase.y) - 0x1p18f;  // phase.y / 32
  const float ends = 0.75f * (t * t - t), second = mad(mad(1.25f, t, -2.25f), t * t, 1.0f);
  const float last = ends * t, first = ends - last;
#define DOWN \
  (third + (first * (LINE(0) - third) + second * (LINE(1) - third) + last * (LINE(3) - third)))
#if CN == 1
#define LINE(i)                                                                                    \
  as_float(plus_weighed_bytes(plus_weighed_bytes(LINE_START, taps[i], false, left), taps[i], true, \
                              right))
  const float third = LINE(2);
  return clamp(as_int(mad(DOWN, 0x1p-14f, ROUNDER - LINE_START_LEVELS)) - ROUNDER_BITS, 0, 255);
#else
#define LINE(i)                                                                                \
  as_float4(                                                                                   \
      plus_weighed_pixels(plus_weighed_pixels(LINE_START, taps[4 * i], taps[4 * i + 1], left), \
                          taps[4 * i + 2], taps[4 * i + 3], right))
  const float4 third = LINE(2);
  const float4 sums = DOWN * 0x1p-14f - LINE_START_LEVELS;
  const float channels[4] = {sums.x, sums.y, sums.z, sums.w};
  return rounded_bytes(channels, true);
#endif
}

INLINE uint interpolate(local const uint* table, const uint* taps, int2 position) {
#if TAPS == 4
  return cubic(table, taps, position & 31);
#else
  return TAPS == 1 ? taps[0] : linear(taps, position & 31);
#endif
}

INLINE void store_pixels(Target dst, int x, int y, uint4 pixels) {
  uint words[4];
#if CN == 1
  words[0] = pixels.x | pixels.y << 8 | pixels.z << 16 | pixels.w << 24;
#elif CN == 3
  pixels &= 0xFFFFFF;
  words[0] = pixels.x | pixels.y << 24;
  words[1] = pixels.y >> 8 | pixels.z << 16;
  words[2] = pixels.z >> 16 | pixels.w << 8;
#else
  vstore4(pixels, 0, words);
#endif
  store_quad(dst, x, y, words);
}

// `position` counts from the box's first pixel, less the taps before it.
INLINE uint sample_box(local const uint* table, local const Stored* box, int2 position) {
  const int first = (position.y >> PHASE_BITS) * BOX_WIDTH + (position.x >> PHASE_BITS);
  uint taps[TAP_WORDS];
#pragma unroll
  for (int i = 0; i < TAP_WORDS; ++i) {
#if TAP_WORDS == TAPS * TAPS
    taps[i] = box[first + i / TAPS * BOX_WIDTH + i % TAPS];
#else
    local const uint* two = (local const uint*)box + (first >> 2) + i * (BOX_WIDTH / 4);
    taps[i] = upsample(two[1], two[0]) >> (first & 3) * 8;
#endif
  }
  return interpolate(table, taps, position);
}

INLINE uint sample_image(local const uint* table, Source src, int2 position, uint fill) {
  const int2 first = first_tap(position);
  const int per_word = TAPS * TAPS / TAP_WORDS;
  uint taps[TAP_WORDS] = {0};
  if (holds(src, first.x, first.y, TAPS, TAPS)) {
#pragma unroll
    for (int i = 0; i < TAPS * TAPS; ++i) {
      taps[i / per_word] |= pixel_inside(src, first.x + i % TAPS, first.y + i / TAPS)
                            << i % per_word * 8;
    }
  } else {
#pragma unroll
    for (int i = 0; i < TAPS * TAPS; ++i) {
      taps[i / per_word] |= pixel_anywhere(src, first.x + i % TAPS, first.y + i / TAPS, fill)
                            << i % per_word * 8;
    }
  }
  return interpolate(table, taps, position);
}

INLINE bool misses(Source src, int2 low, int2 high) {
  return BORDER == BORDER_CONSTANT &&
         (high.x < 0 || high.y < 0 || low.x >= src.cols || low.y >= src.rows);
}

// The words that a piece has in the image, and those as the box holds them.
#if CN == 3
#define PIECE_WORDS 3
INLINE uint4 piece_of(const uint* words) {
  return (uint4)(words[0], words[0] >> 24 | words[1] << 8, words[1] >> 16 | words[2] << 16,
                 words[2] >> 8) &
         0xFFFFFF;
}
#else
#define PIECE_WORDS 4
#define piece_of(words) vload4(0, words)
#endif

INLINE uint4 load_piece(Source src, int2 at, uint fill) {
  if (misses(src, at, at + (int2)(PIECE_PIXELS - 1, 0))) return CN == 1 ? fill * 0x01010101 : fill;
  uint words[4];
  load_pixels(src, at.x, at.y, fill, PIECE_WORDS, words);
  return piece_of(words);
}

#if BOX_PIECES == 0

// For nearest on a small image, where the latency of filling a box costs more than the box saves.
kernel GROUP_SIZE void NAME(READS(src), WRITES(dst), Matrix matrix, uint fill) {
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int x = get_global_id(0) * 4, y = get_global_id(1);
  if (x >= dst.cols || y >= dst.rows) return;
  const Mapper mapper = mapper_at(matrix, x, y);
  int2 at[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) at[i] = map_any(mapper, i, 0);
  if (!is_tame(mapper, 4, 1)) {
#pragma unroll
    for (int i = 1; i < 4; ++i) at[i] = map_any(mapper_at(matrix, x + i, y), 0, 0);
  }
  uint pixels[4];
#pragma unroll
  for (int i = 0; i < 4; ++i)
    pixels[i] = pixel_anywhere(src, first_tap(at[i]).x, first_tap(at[i]).y, fill);
  store_pixels(dst, x, y, vload4(0, pixels));
}

#else

kernel GROUP_SIZE void NAME(READS(src), WRITES(dst), Matrix matrix, uint fill) {
  local uint4 box[BOX_LINES * BOX_PIECES + 1];  // a line of taps is read as two words
#if TAPS == 4
  local uint table[64];
#else
  local uint* table = 0;  // PoCL 5 aborts on an array that is never used
#endif
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  const int tile_x = get_group_id(0) * TILE_WIDTH;
  const int tile_y = get_group_id(1) * TILE_HEIGHT;
  const Mapper mapper = mapper_at(matrix, tile_x, tile_y);

  // The footprint, with a pixel to spare for rounding.
  const int2 a = map_any(mapper, 0, 0);
  const int2 b = map_any(mapper, TILE_WIDTH - 1, 0);
  const int2 c = map_any(mapper, 0, TILE_HEIGHT - 1);
  const int2 d = map_any(mapper, TILE_WIDTH - 1, TILE_HEIGHT - 1);
  int2 low = (min(min(a, b), min(c, d)) >> PHASE_BITS) - (TAPS_BEFORE + PERSPECTIVE);
  const int2 high = (max(max(a, b), max(c, d)) >> PHASE_BITS) + (TAPS / 2 + PERSPECTIVE);
  const bool tame = is_tame(mapper, TILE_WIDTH, TILE_HEIGHT);
  const bool outside = tame && misses(src, low, high);
  low.x &= -PIECE_PIXELS;
  const int2 last = high - low;
  const bool boxed = tame && !outside && last.x < BOX_WIDTH && last.y < BOX_LINES &&
                     min(low.x, low.y) > -32768 && max(high.x, high.y) < 32767;

  if (boxed) {
    const int piece = local_index() % BOX_PIECES;
    const int stride = GROUP_ITEMS / BOX_PIECES;
    const int first_line = local_index() / BOX_PIECES;
    if (piece * PIECE_PIXELS <= last.x && first_line < stride) {
      const int x = low.x + piece * PIECE_PIXELS;
      if (holds(src, x, low.y, PIECE_PIXELS, last.y + 1)) {
        // All loads are issued before the first store, so that their latencies overlap.
        uint words[(BOX_LINES - 1) / (GROUP_ITEMS / BOX_PIECES) + 1][4];
#pragma unroll
        for (int i = 0; i * stride < BOX_LINES; ++i) {
          const int line = first_line + i * stride;
          if (line <= last.y) load_words(source_at(src, x, low.y + line), PIECE_WORDS, words[i]);
        }
#pragma unroll
        for (int i = 0; i * stride < BOX_LINES; ++i) {
          const int line = first_line + i * stride;
          if (line <= last.y) box[line * BOX_PIECES + piece] = piece_of(words[i]);
        }
      } else {
#pragma unroll 1
        for (int line = first_line; line <= last.y; line += stride) {
          box[line * BOX_PIECES + piece] = load_piece(src, (int2)(x, low.y + line), fill);
        }
      }
    }
  }
  fill_table(table);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int dx = get_local_id(0) * 4;
  const int first_dy = get_local_id(1);
  const int x = tile_x + dx;
  if (boxed) {
    const int2 origin = (low + TAPS_BEFORE) * (1 << PHASE_BITS);
#pragma unroll 2
    for (int r = 0; r < ROWS; ++r) {
      const int dy = first_dy + r * GROUP_Y;
      uint pixels[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        pixels[i] =
            sample_box(table, (local const Stored*)box, map_near(mapper, dx + i, dy) - origin);
      }
      store_pixels(dst, x, tile_y + dy, vload4(0, pixels));
    }
  } else if (outside) {
#pragma unroll
    for (int r = 0; r < ROWS; ++r) store_pixels(dst, x, tile_y + first_dy + r * GROUP_Y, fill);
  } else {
#pragma unroll 1
    for (int r = 0; r < ROWS; ++r) {
      const int y = tile_y + first_dy + r * GROUP_Y;
      if (x >= dst.cols || y >= dst.rows) break;
      uint4 pixels = 0;
#pragma unroll 1
      for (int i = 0; i < 4; ++i) {
        const int2 position = map_any(mapper_at(matrix, x + i, y), 0, 0);
        pixels = (uint4)(pixels.yzw, sample_image(table, src, position, fill));
      }
      store_pixels(dst, x, y, pixels);
    }
  }
}

#endif
