#include "kernels/strips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// The rows at which `work`, in steps of all strips, gives each compute unit `items` at most.
int rows_for(std::int64_t work, int items) {
  const auto each = static_cast<std::uint64_t>((work - 1) / items / device_traits().compute_units);
  return static_cast<int>(std::bit_ceil(each + 1));
}

/// Long strips waste less on their spare steps, but a GPU needs hundreds of items a compute unit.
/// Memory is fastest if all items run at once; or else if strips are short, so that those which run
/// together read one band of the image.
int usual_rows(std::int64_t work, const StripWish& wish) {
  if (device_traits().is_cpu) return 64;
  if (wish.long_walk) return std::clamp(rows_for(work, 256), 2, wish.long_walk->most_rows);
  if (wish.spare_steps == 0) return 1;
  const int all_at_once = std::max(rows_for(work, 512), 2);
  return all_at_once <= 16 ? all_at_once : 4;
}

/// A short strip is unrolled whole, with all its loads first. Unrolling gains a CPU nothing, and
/// its compilers take long over it.
std::string pace_options(int rows, const StripWish& wish) {
  const int steps = rows + wish.spare_steps;
  LongWalk walk = wish.long_walk.value_or(rows <= 8 ? LongWalk{rows, steps * wish.step, steps}
                                                    : LongWalk{rows, 2, 2});
  if (device_traits().is_cpu) walk = {rows, 1, 1};
  return fmt::format("-DROWS={} -DAHEAD={} -DUNROLL={}", rows,
                     tunable("ahead", walk.ahead, {1, 2, 4}),
                     tunable("unroll", walk.unroll, {1, 2, 4}));
}

}  // namespace

Strips plan_strips(const cv::UMat& src, const cv::UMat& dst, int border, int steps,
                   const StripWish& wish) {
  const auto pixel_bytes = static_cast<int>(src.elemSize());
  const int least_pixels = wish.step * 4 / std::gcd(pixel_bytes, 4);  // for whole words
  const unsigned fitting = tunable("bytes", wish.bytes, {4, 8, 16, 32}) / pixel_bytes;
  const int pixels = std::max(static_cast<int>(std::bit_floor(fitting)), least_pixels);
  const int across = divide_up(src.cols, pixels);
  const int rows = tunable("rows", usual_rows(std::int64_t{across} * steps, wish),
                           {1, 2, 4, 8, 16, 32, 64, 128});
  const cv::Size group(tunable("group", wish.long_walk ? 64 : 128, {32, 64, 128, 256}), 1);
  return {{{across, divide_up(steps, rows)}, group},
          fmt::format("{} {} {} -DPIXELS={} -DRAGGED={:d} -DTALL={:d}",
                      image_options(src, dst, border, group), instruction_options(),
                      pace_options(rows, wish), pixels, src.cols % pixels != 0, src.rows >= 32)};
}

}  // namespace oclperf::kernels
