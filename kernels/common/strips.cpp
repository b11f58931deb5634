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
  return all_resident <= 16 ? all_resident : 4;
}

/// A short strip is unrolled whole, with all its loads first. Unrolling gains a CPU nothing, and
/// its compilers take long over it.
LoopUnrolling usual_unrolling(const DeviceLimits& device, int rows, const StripConfig& config) {
  if (device.is_cpu) return {rows, 1, 1};
  const int steps = rows + config.halo_rows;
  return config.unrolling.value_or(rows <= 8 ? LoopUnrolling{rows, steps * config.stride, steps}
                                             : LoopUnrolling{rows, 2, 2});
}

}  // namespace

void StripOptions::define(Macros& macros) const {
  image.define(macros);
  macros("PTX", ptx)("ROWS", rows)("AHEAD", prefetch_rows)("UNROLL", unroll)("PIXELS", pixels);
  macros("RAGGED", source.width % pixels != 0)("TALL", source.height >= 32);
}

Strips plan_strips(Call& call, const cv::UMat& dst, int border, int steps,
                   const StripConfig& config) {
  const cv::UMat& src = call.src;
  const auto pixel_bytes = static_cast<int>(src.elemSize());
  const int least_pixels = config.stride * 4 / std::gcd(pixel_bytes, 4);  // for whole words
  const unsigned fitting = call.tunable("bytes", config.bytes, {4, 8, 16, 32}) / pixel_bytes;
  const int pixels = std::max(static_cast<int>(std::bit_floor(fitting)), least_pixels);
  const int across = divide_up(src.cols, pixels);
  const int rows = call.tunable(config.rows_parameter,
                                usual_rows(call.limits, std::int64_t{across} * steps, config),
                                {1, 2, 4, 8, 16, 32, 64, 128});
  const int usual_group = call.fitted({config.unrolling ? 64 : 128, 1}).width;
  const cv::Size group(call.tunable("group", usual_group, {32, 64, 128, 256}), 1);
  const LoopUnrolling loop = usual_unrolling(call.limits, rows, config);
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
