// An RGGB mosaic to BGR. A work-item makes four pixels of two rows from a window of 6x4, and rounds
// wherever the chain of OpenCV's calls does. It moves 5 bytes a pixel.

#include "common/image.clh"

typedef struct {
  float black, to_byte, gains[3], matrix[9];
  uint gamma[64];
} Camera;

INLINE float whole(float value) { return (value + ROUNDER) - ROUNDER; }
INLINE float as_16_bits(float value) { return whole(fmin(fmax(value, 0.0f), 65535.0f)); }

// The mean of 2 or 4 whole numbers, with halves rounded up.
INLINE float mean_of(float sum, float count) { return whole(sum * (1 / count) + 0.125f); }

// x is a multiple of 4. What lies outside the image is never used.
INLINE void read_raw(Source src, int x, int y, float* values) {
  global const ushort* row = (global const ushort*)source_at(src, 0, clamp(y, 0, src.rows - 1));
  if (x + 4 <= src.cols) {
    uint words[2];
    load_words((global const uchar*)(row + x), 2, words);
    values[1] = words[0] & 0xFFFF, values[2] = words[0] >> 16;
    values[3] = words[1] & 0xFFFF, values[4] = words[1] >> 16;
  } else {
    values[1] = row[x], values[2] = values[3] = values[4] = row[x + 1];
  }
  values[0] = row[max(x - 1, 0)];
  values[5] = row[min(x + 4, src.cols - 1)];
}

// Blue, green and red at column i and row j of the window. Its pixel (1, 1) is red.
INLINE float3 demosaiced(float w[4][6], int i, int j) {
  const float sides = w[j][i - 1] + w[j][i + 1], ends = w[j - 1][i] + w[j + 1][i];
  const float corners = w[j - 1][i - 1] + w[j - 1][i + 1] + w[j + 1][i - 1] + w[j + 1][i + 1];
  const float3 in_red_row = (i + j) % 2 == 0
                                ? (float3)(mean_of(corners, 4), mean_of(sides + ends, 4), w[j][i])
                                : (float3)(mean_of(ends, 2), w[j][i], mean_of(sides, 2));
  return j == 1 ? in_red_row : in_red_row.zyx;
}

kernel GROUP_SIZE void camera_pipe(READS(src), WRITES(dst), Camera camera) {
  local uint gamma[64];
  for (int i = local_index(); i < 64; i += GROUP_ITEMS) gamma[i] = camera.gamma[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const Source src = SOURCE(src);
  const int x = get_global_id(0) * 4, y = get_global_id(1) * 2;
  if (x >= src.cols || y >= src.rows) return;

  float window[4][6];
#pragma unroll
  for (int j = 0; j < 4; ++j) {
    read_raw(src, x, y + j - 1, window[j]);
#pragma unroll
    for (int i = 0; i < 6; ++i)
      window[j][i] =
          as_16_bits(fmax(window[j][i] - camera.black, 0.0f) * camera.gains[i % 2 + j % 2]);
  }

  uint pixels[2][4];
#pragma unroll
  for (int j = 0; j < 2; ++j) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const float3 p = demosaiced(window, i + 1, j + 1);
      pixels[j][i] = 0;
#pragma unroll
      for (int c = 0; c < 3; ++c) {
        const float mixed = as_16_bits(p.x * camera.matrix[3 * c] + p.y * camera.matrix[3 * c + 1] +
                                       p.z * camera.matrix[3 * c + 2]);
        const uint level = as_uint(fmin(mixed * camera.to_byte, 255.0f) + ROUNDER) & 255;
        pixels[j][i] |= (uint)((local const uchar*)gamma)[level] << 8 * c;
      }
    }
    // As in OpenCV, the rim repeats the pixels next to it.
    if (x == 0) pixels[j][0] = pixels[j][1];
    if (x + 2 == src.cols) pixels[j][1] = pixels[j][0];
    if (x + 4 == src.cols) pixels[j][3] = pixels[j][2];
  }

#pragma unroll
  for (int j = 0; j < 2; ++j) {
    const bool is_rim = y + j == 0 || y + j == src.rows - 1;
    uint p[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) p[i] = is_rim ? pixels[1 - j][i] : pixels[j][i];
    global uchar* out = dst_base + (dst_offset + (y + j) * dst_step + 3 * x);
    const uint words[3] = {p[0] | p[1] << 24, p[1] >> 8 | p[2] << 16, p[2] >> 16 | p[3] << 8};
    if (x + 4 <= src.cols) {
      store_words(out, 3, words);
    } else {
#pragma unroll
      for (int i = 0; i < 6; ++i) out[i] = byte_of(words, i);
    }
  }
}
