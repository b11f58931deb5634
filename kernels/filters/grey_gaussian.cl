// A Gaussian of grey bytes whose weights are 256ths, on a byte tile. Across, a dot product takes
// four taps at once; down, a work-item keeps the partial sums of the rows that a line feeds. Every
// sum is exact. Bound by arithmetic.

#include "common/image.clh"

#include "common/byte_tile.clh"

#define TAPS (2 * RADIUS + 1)
#define TAP_WORDS ((TAPS + 6) / 4)

typedef struct {
  uint across[4][TAP_WORDS];  // as bytes, for a window that starts at each byte of a word
  float down[TAPS];           // in 65536ths
} Params;

kernel GROUP_SIZE void grey_gaussian(READS(src), WRITES(dst), Params params) {
  local ByteTile tile;
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  stage_bytes(src, tile);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!has_results(dst)) return;

  float partial[TAPS][OWN_BYTES] = {{0}};
  UNROLL_BY(UNROLL)
  for (int line = 0; line < ROWS + TAPS - 1; ++line) {
    uint span[SPAN_WORDS], words[WORDS];
    read_span(tile, line, span);
#pragma unroll
    for (int i = 0; i < OWN_BYTES; ++i) {
      const int first = MARGIN - RADIUS + i;
      int sum = 0;
#pragma unroll
      for (int w = 0; 4 * w < first % 4 + TAPS; ++w)
        sum = plus_dot(sum, span[first / 4 + w], params.across[first % 4][w]);
#pragma unroll
      for (int place = 0; place < TAPS; ++place) {
        const float so_far = place + 1 < TAPS ? partial[(place + 1) % TAPS][i] : 0.0f;
        partial[place][i] = mad(params.down[place], (float)sum, so_far);
      }
    }
#pragma unroll
    for (int w = 0; w < WORDS; ++w) words[w] = rounded_bytes(partial[0] + 4 * w, false);
    if (line >= TAPS - 1) store_row(dst, line - (TAPS - 1), words);
  }
}
