#include "kernels/strips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// Long strips waste less on their spare lines, but a GPU needs hundreds of items a compute unit:
/// fewer if they are wide, since each then has more loads in flight.
int usual_rows(int items_across, int steps, const StripWish& wish) {
  const DeviceTraits device = device_traits();
  if (device.is_cpu) return 64;
  const bool wide = wish.bytes >= 32;
  const long items = device.compute_units * (wide ? 224L : 512L);
  const auto to_fill = static_cast<int>(1L * items_across * steps / items);
  return std::clamp(to_fill, 2, wide ? 32 : std::max(8, 4 * wish.spare_lines));
}

}  // namespace

Strips plan_strips(const cv::UMat& src, const cv::UMat& dst, int border, int steps,
                   StripWish wish) {
  const auto pixel_bytes = static_cast<int>(src.elemSize());
  const int least_pixels = wish.pixels_across * 4 / std::gcd(pixel_bytes, 4);  // for whole words
  const unsigned fitting = tunable("bytes", wish.bytes, {4, 8, 16, 32, 64}) / pixel_bytes;
  const int pixels = std::max(static_cast<int>(std::bit_floor(fitting)), least_pixels);
  const int across = divide_up(src.cols, pixels);
  const int rows =
      tunable("rows", usual_rows(across, steps, wish), {2, 4, 8, 12, 16, 24, 32, 48, 64, 96});
  const cv::Size group(tunable("group", 128, {32, 64, 128, 256}), 1);
  return {{{across, divide_up(steps, rows)}, group},
          rows,
          fmt::format("{} -DPIXELS={} -DRAGGED={:d} -DTALL={:d}",
                      image_options(src, dst, border, group), pixels, src.cols % pixels != 0,
                      src.rows >= 32)};
}

}  // namespace oclperf::kernels
