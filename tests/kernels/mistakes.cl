// Kernels with ordinary mistakes. Each is right with -DWRONG=0, and wrong in one place with 1.

#if WRONG
#define PICK(right, wrong) wrong
#else
#define PICK(right, wrong) right
#endif

#define AT_PIXEL                                        \
  const int x = get_global_id(0), y = get_global_id(1); \
  const int i = y * w + x;                              \
  if (x >= w || y >= h) return

#define UNARY(name, In, Out) kernel void name(global const In* a, global Out* d, int w, int h)
#define BINARY(name, In, Out) \
  kernel void name(global const In* a, global const In* b, global Out* d, int w, int h)
#define WITH_SCRATCH(name, In, Scratch, Out) \
  kernel void name(global const In* a, global Scratch* s, global Out* d, int w, int h)

int nearest(int p, int n) { return clamp(p, 0, n - 1); }
int mirror(int p, int n) { return p < 0 ? -p - 1 : p >= n ? 2 * n - 1 - p : p; }
int mirror101(int p, int n) { return p < 0 ? -p : p >= n ? 2 * n - 2 - p : p; }

// The sum over a 3x3 window of `term`, which may use the tap's column u, row v and number k.
#define SUM3(Type, sum, term)                       \
  Type sum = 0;                                     \
  for (int k = 0; k < 9; ++k) {                     \
    const int u = x + k % 3 - 1, v = y + k / 3 - 1; \
    sum += term;                                    \
  }
#define INSIDE (u >= 0 && u < w && v >= 0 && v < h)
#define OR_ZERO (INSIDE ? a[v * w + u] : 0)
#define TAP(border) a[border(v, h) * w + border(u, w)]
constant int binomial[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
constant int scharr_x[9] = {-3, 0, 3, -10, 0, 10, -3, 0, 3};

// Borders

UNARY(replicates_for_zeros, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, PICK(OR_ZERO, TAP(nearest)));
  d[i] = (sum + 4) / 9;
}
UNARY(repeats_the_edge, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, binomial[k] * PICK(TAP(mirror101), TAP(mirror)));
  d[i] = (sum + 8) / 16;
}
UNARY(wraps_into_the_next_row, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, PICK(INSIDE, v * w + u >= 0 && v * w + u < w * h) ? a[v * w + u] : 0);
  d[i] = (sum + 4) / 9;
}
UNARY(skips_the_last_row, uchar, uchar) {
  AT_PIXEL;
  if (y < PICK(h, h - 1)) d[i] = ~a[i];
}
UNARY(erodes_from_a_black_frame, uchar, uchar) {
  AT_PIXEL;
  int least = 255;
  SUM3(int, unused, least = min(least, INSIDE ? a[v * w + u] : PICK(255, 0)));
  d[i] = least;
}

// Rounding

UNARY(truncates, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, OR_ZERO);
  d[i] = (sum + PICK(4, 0)) / 9;
}
UNARY(rounds_up, uchar, uchar) {
  AT_PIXEL;
  SUM3(float, sum, binomial[k] * TAP(mirror101));
  d[i] = PICK(round, ceil)(sum / 16);
}
UNARY(has_a_short_reciprocal, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, OR_ZERO);
  d[i] = PICK((sum * 7282 + 32768) >> 16, (sum * 113 + 512) >> 10);
}
BINARY(divides_integers, uchar, uchar) {
  AT_PIXEL;
  d[i] = b[i] == 0 ? 0 : PICK(convert_uchar_sat_rte((float)a[i] / b[i]), a[i] / b[i]);
}
UNARY(has_four_digits_of_a_ninth, float, float) {
  AT_PIXEL;
  SUM3(float, sum, OR_ZERO);
  d[i] = PICK(sum / 9, sum * 0.1111f);
}

// Signs

UNARY(reads_signed_bytes, uchar, uchar) {
  AT_PIXEL;
  d[i] = PICK(a[i], (char)a[i]) > 50 ? 255 : 0;
}
UNARY(reads_signed_shorts, ushort, float) {
  AT_PIXEL;
  d[i] = PICK(a[i], (short)a[i]);
}
UNARY(starts_a_maximum_at_zero, float, float) {
  AT_PIXEL;
  float most = PICK(-FLT_MAX, 0);
  SUM3(float, unused, most = fmax(most, TAP(nearest)));
  d[i] = most;
}
BINARY(compares_floats_as_integers, float, uchar) {
  AT_PIXEL;
  d[i] = PICK(a[i] > b[i], as_int(a[i]) > as_int(b[i])) ? 255 : 0;
}
UNARY(takes_the_size_of_a_derivative, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, scharr_x[k] * TAP(mirror101));
  d[i] = convert_uchar_sat(PICK(sum, abs(sum)));
}

// Overflow

BINARY(multiplies_in_a_short, uchar, uchar) {
  AT_PIXEL;
  const PICK(int, short) product = a[i] * b[i];
  d[i] = convert_uchar_sat(product);
}
BINARY(wraps_a_sum_of_words, ushort, ushort) {
  AT_PIXEL;
  d[i] = PICK(add_sat(a[i], b[i]), a[i] + b[i]);
}
UNARY(sums_words_in_a_word, ushort, ushort) {
  AT_PIXEL;
  SUM3(PICK(uint, ushort), sum, OR_ZERO);
  d[i] = (sum + 4) / 9;
}
BINARY(multiplies_words_as_signed, ushort, ushort) {
  AT_PIXEL;
  d[i] = convert_ushort_sat(PICK((uint)a[i] * b[i], as_int((uint)a[i] * b[i])));
}
UNARY(saturates_through_nine_bits, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, scharr_x[k] * TAP(mirror101));
  d[i] = sum < 0 ? 0 : PICK(sum > 255, sum & 0x700) ? 255 : sum;
}

// Ranges

UNARY(clamps_floats_to_bytes, float, float) {
  AT_PIXEL;
  SUM3(float, sum, OR_ZERO);
  d[i] = PICK(sum / 9, fmin(sum / 9, 256));
}
UNARY(starts_a_minimum_at_256, float, float) {
  AT_PIXEL;
  float least = PICK(FLT_MAX, 256);
  SUM3(float, unused, least = fmin(least, TAP(nearest)));
  d[i] = least;
}
BINARY(guards_a_root_with_an_epsilon, float, float) {
  AT_PIXEL;
  d[i] = sqrt(a[i] * a[i] + b[i] * b[i] + PICK(0, 1e-9f));
}
BINARY(divides_zero_by_zero, float, float) {
  AT_PIXEL;
  const float square = a[i] * a[i] + b[i] * b[i];
  d[i] = PICK(sqrt(square), square / sqrt(square));
}
UNARY(keeps_twelve_bits, ushort, ushort) {
  AT_PIXEL;
  d[(h - 1 - y) * w + x] = a[i] & PICK(0xFFFF, 0x0FFF);
}

// The order of channels and axes

UNARY(weighs_blue_as_red, uchar4, uchar) {
  AT_PIXEL;
  const int3 rgb = convert_int3(PICK(a[i].xyz, a[i].zyx));
  d[i] = (rgb.x * 9798 + rgb.y * 19235 + rgb.z * 3735 + 16384) >> 15;
}
UNARY(drops_alpha, uchar4, uchar4) {
  AT_PIXEL;
  d[(h - 1 - y) * w + x] = (uchar4)(a[i].xyz, PICK(a[i].w, 255));
}
UNARY(reverses_bytes_for_pixels, uchar4, uchar4) {
  AT_PIXEL;
  d[y * w + w - 1 - x] = PICK(a[i], a[i].wzyx);
}
UNARY(derives_down_for_across, uchar, uchar) {
  AT_PIXEL;
  SUM3(int, sum, scharr_x[PICK(k, k % 3 * 3 + k / 3)] * TAP(mirror101));
  d[i] = convert_uchar_sat(sum);
}

// Barriers. The work-group is 8x8.

UNARY(transposes_without_a_barrier, uchar, uchar) {
  local uchar tile[8][8];
  const int u = get_local_id(0), v = get_local_id(1);
  const int left = 8 * get_group_id(0), top = 8 * get_group_id(1);
  if (left + u < w && top + v < h) tile[v][u] = a[(top + v) * w + left + u];
  PICK(barrier(CLK_LOCAL_MEM_FENCE), );
  if (left + v < w && top + u < h) d[(left + v) * h + top + u] = tile[u][v];
}
UNARY(loads_a_halo_without_a_barrier, uchar, uchar) {
  local uchar tile[100];
  for (int k = get_local_id(1) * 8 + get_local_id(0); k < 100; k += 64) {
    const int u = 8 * get_group_id(0) + k % 10 - 1, v = 8 * get_group_id(1) + k / 10 - 1;
    tile[k] = OR_ZERO;
  }
  PICK(barrier(CLK_LOCAL_MEM_FENCE), );
  AT_PIXEL;
  SUM3(int, sum, tile[(get_local_id(1) + k / 3) * 10 + get_local_id(0) + k % 3]);
  d[i] = (sum + 4) / 9;
}
UNARY(reduces_without_barriers, uchar, uint) {
  local uint sums[64];
  const int x = get_global_id(0), y = get_global_id(1), own = get_local_id(1) * 8 + get_local_id(0);
  sums[own] = x < w && y < h ? a[y * w + x] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int half_size = 32; half_size > 0; half_size /= 2) {
    if (own < half_size) sums[own] += sums[own + half_size];
    PICK(barrier(CLK_LOCAL_MEM_FENCE), );
  }
  if (own == 0) d[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = sums[0];
}

// Stale memory

UNARY(skips_what_looks_done, float, float) {
  AT_PIXEL;
  if (PICK(false, d[i] > 0)) return;
  SUM3(float, sum, OR_ZERO);
  d[i] = sum / 9;
}
UNARY(writes_only_the_white, uchar, uchar) {
  AT_PIXEL;
  if (PICK(true, a[i] > 50)) d[i] = a[i] > 50 ? 255 : 0;
}
BINARY(adds_to_its_output, float, float) {
  AT_PIXEL;
  d[i] = PICK(0, isnan(d[i]) ? 0 : d[i]) + a[i] + b[i];
}
WITH_SCRATCH(remembers_its_results, float, float2, float) {
  AT_PIXEL;
  if (PICK(true, s[i].x != a[i])) s[i] = (float2)(a[i], exp(a[i]));
  d[i] = s[i].y;
}

// One width only

UNARY(knows_the_width, uchar, uchar) {
  AT_PIXEL;
  d[(h - 1 - y) * PICK(w, 192) + x] = a[i];
}
UNARY(needs_a_multiple_of_sixteen, uchar, uchar) {
  AT_PIXEL;
  if (x < PICK(w, w / 16 * 16)) d[i] = ~a[i];
}
UNARY(needs_a_square, uchar, uchar) {
  AT_PIXEL;
  d[x * PICK(h, w) + y] = a[i];
}
UNARY(has_no_bounds_check, uchar, uchar) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < w && PICK(y < h, true)) d[y * w + x] = y < h ? ~a[y * w + x] : 0;
}
