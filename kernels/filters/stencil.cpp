#include "kernels/filters/stencil.hpp"

#include <algorithm>

namespace oclperf::kernels {
namespace {

double bytes_a_unit(const Call& call) {
  return static_cast<double>(call.src.total() * call.src.elemSize()) / call.limits.compute_units;
}

/// Strips of so few bytes would be short, and mostly halo, unless they are narrow.
bool takes_narrow_strips(const Call& call) {
  return !call.limits.is_cpu && bytes_a_unit(call) < 90'000;
}

/// As wide a strip as leaves its partial results in registers.
StripConfig strip_config(const Call& call, Window window) {
  const int taps = window.taps;
  const bool bytes = call.src.depth() == CV_8U;
  StripConfig config{.bytes = bytes && taps > 9 ? 4 : 16, .halo_rows = taps - 1};
  if (taps <= (bytes ? 3 : 5)) return config;
  if (bytes && takes_narrow_strips(call))
    config.bytes = std::min(config.bytes, call.src.channels() == 1 ? 4 : 8);
  if (!window.separable || taps > 9) {
    config.unrolling = {.most_rows = 128, .prefetch_rows = 1, .unroll = 1};
  } else if (bytes) {
    config.unrolling = {.most_rows = 128, .prefetch_rows = 2, .unroll = 2};
  } else if (call.src.elemSize() == 16) {
    if (!call.limits.is_cpu && bytes_a_unit(call) >= 180'000) config.bytes = 32;
    config.unrolling = {.most_rows = 128, .prefetch_rows = 2, .unroll = 4};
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

bool is_tuned_as_stencil(const Call& call) {
  return call.is_tuned({"bytes", "rows", "group", "ahead", "unroll", "unroll_above"});
}

StencilPlan plan_stencil(Call& call, const cv::UMat& dst, const char* name, Window window,
                         int border) {
  const bool bytes = dst.depth() == CV_8U;
  const Strips strips = plan_strips(call, dst, border, dst.rows, strip_config(call, window));
  const bool small =
      !call.limits.is_cpu && window.taps <= (bytes && !takes_narrow_strips(call) ? 3 : 9);
  const bool unrolled = call.tunable("unroll_above", small ? 1 : 0, {0, 1}) == 1;
  return {strips.grid, {strips.options, name, window, unrolled ? window.taps : 1}};
}

}  // namespace oclperf::kernels
