#include "kernels/bilateral.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "embedded/bilateral.hpp"
#include "embedded/bilateral_variants.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

double sigma(double given) { return given > 0 ? given : 1; }

/// A weight is 2^(space_scale r^2 - (colour_scale difference)^2).
struct Filter {
  explicit Filter(const BilateralParams& params) : border(params.border) {
    // Past these bounds every weight is already 0, or 1, as a float.
    const auto scale = [](double given) {
      return std::clamp(std::sqrt(std::numbers::log2e / 2) / sigma(given), 1e-9, 16.0);
    };
    radius = params.radius();
    colour_scale = static_cast<float>(scale(params.sigma_color));
    space_scale = static_cast<float>(-std::pow(scale(params.sigma_space), 2));
  }

  /// A denormal weight changes no result, and some devices are slow on it.
  [[nodiscard]] std::string options(const cv::UMat& src, const cv::UMat& dst,
                                    cv::Size group) const {
    CV_Assert(dst.size() == src.size() && dst.type() == src.type());
    return fmt::format("{} -DRADIUS={} -cl-denorms-are-zero",
                       image_options(src, dst, border, group), radius);
  }

  void launch(Kernel kernel, Grid grid, const cv::UMat& src, const cv::UMat& dst) const {
    kernel(grid, reads(apart_from(dst, src)), readable_extent(src, radius, border), writes(dst),
           colour_scale, space_scale);
  }

  int border;
  int radius;
  float colour_scale;
  float space_scale;
};

}  // namespace

int BilateralParams::radius() const {
  return std::max(1, d > 0 ? d / 2 : cvRound(sigma(sigma_space) * 1.5));
}

void bilateral(const cv::UMat& src, const cv::UMat& dst, const BilateralParams& params) {
  require(src.type() == CV_8UC1 || src.type() == CV_8UC3, "our bilateral takes 8UC1 and 8UC3");
  const Filter filter(params);
  const bool grey = src.channels() == 1;
  const bool unrolled = filter.radius <= (grey ? 7 : 3);
  const int usual_rows = filter.radius > (grey ? 3 : 2) ? 1 : (grey ? 4 : 2);
  const int rows = tunable("rows", usual_rows, {1, 2, 4});
  const cv::Size group(16, tunable("group_y", filter.radius <= 3 ? 8 : 16, {4, 8, 16}));

  const std::size_t tile_quads = group.width + 2 * divide_up(filter.radius, 4);
  const std::size_t tile_lines = group.height * rows + 2 * filter.radius;
  constexpr int largest_tiled_radius = 16;  // a row of taps is unrolled, and held in registers
  if (filter.radius > largest_tiled_radius ||
      tile_quads * tile_lines * src.channels() * 4 * sizeof(float) >
          device_traits().local_memory_bytes) {
    return bilateral(src, dst, params, BilateralVariant::exp_float);
  }
  const std::string options =
      fmt::format("{} {} -DROWS={} -DUNROLL_LINES={:d}", filter.options(src, dst, group),
                  instruction_options(), rows, unrolled);
  filter.launch({bilateral_source, "bilateral", options},
                {{divide_up(src.cols, 4), divide_up(src.rows, rows)}, group}, src, dst);
}

void bilateral(const cv::UMat& src, const cv::UMat& dst, const BilateralParams& params,
               BilateralVariant variant) {
  require(
      src.type() == CV_8UC1 || (src.type() == CV_8UC3 && variant == BilateralVariant::exp_float),
      "this bilateral variant takes 8UC1");
  constexpr std::array names{"bilateral_lut", "bilateral_exp_int", "bilateral_exp_float",
                             "bilateral_exp_float4"};
  const auto number = static_cast<std::size_t>(variant);
  const Filter filter(params);
  const cv::Size group(32, 8);
  const int width = variant == BilateralVariant::exp_float4 ? 4 : 1;
  const std::string options = fmt::format(
      "{} -DVARIANT={} -DNAME={}", filter.options(src, dst, group), number, names.at(number));
  filter.launch({bilateral_variants_source, names.at(number), options},
                {{divide_up(src.cols, width), src.rows}, group}, src, dst);
}

}  // namespace oclperf::kernels
