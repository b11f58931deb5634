#include "kernels/common/strips.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

namespace oclperf::kernels {
namespace {

/// Taller strips re-read fewer halo rows; shorter ones give more work-items, and so better
/// occupancy. Memory is fastest if all work-items are resident at once; or else if strips are
/// short, so that those which run together read one band of the image. `work` is the steps of all
/// strips.
int usual_rows(const DeviceLimits& device, std::int64_t work, const StripConfig& config) {
  const auto rows_for = [&](int items_a_unit) {
    const auto each = static_cast<std::uint64_t>((work - 1) / items_a_unit / device.compute_units);
    return static_cast<int>(std::bit_ceil(each + 1));
  };
  if (device.is_cpu) return 64;
  if (config.unrolling) return std::clamp(rows_for(256), 2, config.unrolling->most_rows);
  if (config.halo_rows == 0) return 1;
  const int all_resident = std::max(rows_for(512), 2);
  return all_resident <= config.most_resident_rows ? all_resident : 4;
}

/// A short strip is unrolled whole, with its loads first. Unrolling gains a CPU nothing, and its
/// compilers take long over it. NVIDIA's takes many seconds over a long queue of prefetched rows.
LoopUnrolling usual_unrolling(const DeviceLimits& device, int rows, bool ragged,
                              const StripConfig& config) {
  if (device.is_cpu) return {rows, 1, 1};
  const int steps = rows + config.halo_rows;
  const bool plain = config.stride == 1 && config.halo_rows <= 2 && !ragged;
  return config.unrolling.value_or(
      rows <= 8 ? LoopUnrolling{rows, plain ? steps : std::min(steps * config.stride, 4), steps}
                : LoopUnrolling{rows, 2, 2});
}

/// Narrow strips give a small image more work-items. Grey rows that are not aligned come in narrow
/// loads, which coalesce only if the strip is as narrow.
int usual_bytes(const Call& call, const StripConfig& config) {
  if (call.limits.is_cpu) return config.bytes;
  const bool few = call.load() == Load::small && config.halo_rows > 0 && !config.unrolling &&
                   config.stride * call.src.elemSize() < 8;
  const int bytes = few ? std::min(config.bytes, 8) : config.bytes;
  return call.src.elemSize() == 1 ? std::clamp(row_alignment(call.src), 4, bytes) : bytes;
}

}  // namespace

void StripOptions::define(Macros& macros) const {
  image.define(macros);
  macros("PTX", ptx)("ROWS", rows)("AHEAD", prefetch_rows)("UNROLL", unroll)("PIXELS", pixels);
  macros("RAGGED", source.width % pixels != 0)("TALL", is_tall(source.height));
}

Strips plan_strips(Call& call, const cv::UMat& dst, int border, int steps,
                   const StripConfig& config) {
  const cv::UMat& src = call.src;
  const auto pixel_bytes = static_cast<int>(src.elemSize());
  const int least_pixels = config.stride * 4 / std::gcd(pixel_bytes, 4);  // for whole words
  const unsigned fitting =
      call.tunable("bytes", usual_bytes(call, config), {4, 8, 16, 32}) / pixel_bytes;
  const int pixels = std::max(static_cast<int>(std::bit_floor(fitting)), least_pixels);
  const int across = divide_up(src.cols, pixels);
  const int rows = call.tunable(config.rows_parameter,
                                usual_rows(call.limits, std::int64_t{across} * steps, config),
                                {1, 2, 4, 8, 16, 32, 64, 128});
  const int usual_group = call.fitted({config.unrolling ? 64 : 128, 1}).width;
  const cv::Size group(call.tunable("group", usual_group, {32, 64, 128, 256}), 1);
  const LoopUnrolling loop = usual_unrolling(call.limits, rows, src.cols % pixels != 0, config);
  return {{{across, divide_up(steps, rows)}, group},
          {.image = {src, dst, border, group},
           .ptx = call.uses_ptx(),
           .pixels = pixels,
           .rows = rows,
           .prefetch_rows = call.tunable("ahead", loop.prefetch_rows, {1, 2, 4}),
           .unroll = call.tunable("unroll", loop.unroll, {1, 2, 4}),
           .source = src.size()}};
}

}  // namespace oclperf::kernels
