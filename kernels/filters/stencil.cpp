#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

/// As wide a strip as leaves its partial results in registers.
StripConfig strip_config(Window window, bool bytes) {
  const int taps = window.taps;
  StripConfig config{.bytes = bytes && taps > 9 ? 4 : 16, .halo_rows = taps - 1};
  if (taps <= (bytes ? 3 : 5)) return config;
  if (!window.separable || taps > 9) {
    config.unrolling = {.most_rows = 128, .prefetch_rows = 1, .unroll = 1};
  } else if (bytes) {
    config.unrolling = {.most_rows = 128, .prefetch_rows = 2, .unroll = 2};
  } else {
    config.unrolling = {.most_rows = 16, .prefetch_rows = 2, .unroll = 4};
  }
  return config;
}

}  // namespace

void StencilOptions::define(Macros& macros) const {
  strip.define(macros);
  macros("UNROLL_ABOVE", unroll_halo)("NAME", name)("TAPS", window.taps);
  macros("LEFT", window.before)("RIGHT", window.taps - 1 - window.before);
}

StencilPlan plan_stencil(Call& call, const cv::UMat& dst, const char* name, Window window,
                         int border) {
  const bool bytes = dst.depth() == CV_8U;
  const Strips strips = plan_strips(call, dst, border, dst.rows, strip_config(window, bytes));
  const bool small = !call.limits.is_cpu && window.taps <= (bytes ? 3 : 9);
  const bool unrolled = call.tunable("unroll_above", small ? 1 : 0, {0, 1}) == 1;
  return {strips.grid, {strips.options, name, window, unrolled ? window.taps : 1}};
}

}  // namespace oclperf::kernels
