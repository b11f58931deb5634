#include "kernels/strips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// Long strips waste less on their spare lines, but a GPU needs many hundred items a compute unit.
int usual_rows(int items_across, int steps, int spare_lines) {
  const DeviceTraits device = device_traits();
  if (device.is_cpu) return 64;
  const auto to_fill = static_cast<int>(1L * items_across * steps / (device.compute_units * 512L));
  return std::clamp(to_fill, 2, std::max(8, 4 * spare_lines));
}

}  // namespace

Strips plan_strips(const cv::UMat& src, const cv::UMat& dst, int border, int steps,
                   StripWish wish) {
  const auto pixel_bytes = static_cast<int>(src.elemSize());
  const int least_pixels = wish.pixels_across * 4 / std::gcd(pixel_bytes, 4);  // for whole words
  const unsigned fitting = tunable("bytes", wish.bytes, {4, 8, 16, 32, 64}) / pixel_bytes;
  const int pixels = std::max(static_cast<int>(std::bit_floor(fitting)), least_pixels);
  const int across = divide_up(src.cols, pixels);
  const int rows = tunable("rows", usual_rows(across, steps, wish.spare_lines),
                           {2, 4, 8, 12, 16, 24, 32, 48, 64, 96});
  const cv::Size group(tunable("group", 128, {32, 64, 128, 256}), 1);
  return {{{across, divide_up(steps, rows)}, group},
          rows,
          fmt::format("{} -DPIXELS={} -DRAGGED={:d} -DTALL={:d}",
                      image_options(src, dst, border, group), pixels, src.cols % pixels != 0,
                      src.rows >= 32)};
}

}  // namespace oclperf::kernels
