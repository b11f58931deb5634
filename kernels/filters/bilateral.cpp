// bilateralFilter, and its plain variants.

#include "embedded/bilateral.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "embedded/bilateral_strip.hpp"
#include "embedded/bilateral_variants.hpp"
#include "kernels/common/strips.hpp"
#include "kernels/extras.hpp"

namespace oclperf::kernels {
namespace {

constexpr int largest_tiled_radius = 16;  // a row of taps is unrolled, and held in registers

double usable_sigma(double given) { return given > 0 ? given : 1; }

/// A weight is 2^(space_scale r^2 - (colour_scale difference)^2).
struct Bilateral {
  Bilateral(int d, double sigma_color, double sigma_space, int border_type) : border(border_type) {
    require(d <= 2001 && (d > 0 || !(sigma_space > 666)),
            "our bilateral takes a radius of up to 1000");
    // Past these bounds every weight is already 0, or 1, as a float.
    const auto scale = [](double sigma) {
      return std::clamp(std::sqrt(std::numbers::log2e / 2) / usable_sigma(sigma), 1e-9, 16.0);
    };
    radius = bilateral_radius(d, sigma_space);
    colour_scale = static_cast<float>(scale(sigma_color));
    space_scale = static_cast<float>(-std::pow(scale(sigma_space), 2));
  }

  template <class Options>
  void launch(Call& call, std::string_view source, const char* name, const Options& options,
              Grid grid, const cv::UMat& dst) const {
    call.launch(source, name, options, grid, reads(call.src),
                readable_extent(call.src, radius, border), writes(dst), colour_scale, space_scale);
  }

  int border;
  int radius;
  float colour_scale;
  float space_scale;
};

struct TiledBilateralOptions {
  ImageOptions image;
  int radius;
  bool ptx;
  int rows;  ///< of a work-item
  bool unrolls_rows;
  bool tall;
  bool on_cpu;

  void define(Macros& macros) const {
    image.define(macros);
    macros("RADIUS", radius)
        .flush_subnormals()("PTX", ptx)("ROWS", rows)("UNROLL_LINES", unrolls_rows)("TALL", tall);
    macros("EXP2_BY_POLYNOMIAL", on_cpu);
  }
};

struct PlainBilateralOptions {
  ImageOptions image;
  int radius;
  BilateralVariant variant;

  [[nodiscard]] const char* name() const {
    constexpr std::array names{"bilateral_lut", "bilateral_exp_int", "bilateral_exp_float",
                               "bilateral_exp_float4"};
    return names.at(static_cast<std::size_t>(variant));
  }

  void define(Macros& macros) const {
    image.define(macros);
    macros("RADIUS", radius)
        .flush_subnormals()("VARIANT", static_cast<int>(variant))("NAME", name());
  }
};

void plain_bilateral(Call& call, const Bilateral& filter, BilateralVariant variant) {
  require(call.src.type() == CV_8UC1 ||
              (call.src.type() == CV_8UC3 && variant == BilateralVariant::exp_float),
          "this bilateral variant takes 8UC1");
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  const cv::Size group = call.fitted({32, 8});
  const int width = variant == BilateralVariant::exp_float4 ? 4 : 1;
  const PlainBilateralOptions options{
      {call.src, dst, filter.border, group}, filter.radius, variant};
  filter.launch(call, bilateral_variants_source, options.name(), options,
                {{divide_up(dst.cols, width), dst.rows}, group}, dst);
}

struct StripBilateralOptions {
  StripOptions strip;
  int radius;

  void define(Macros& macros) const {
    strip.define(macros);
    macros("RADIUS", radius).flush_subnormals();
  }
};

/// Over the tile, with a smaller disc little is shared, and with a larger one the loop outgrows the
/// instruction cache.
bool strips_gain(const Call& call, const Bilateral& filter) {
  return !call.limits.is_cpu && call.load() == Load::large && row_alignment(call.src) >= 8 &&
         filter.radius == (call.src.channels() == 1 ? 3 : 2);
}

void strip_bilateral(Call& call, const Bilateral& filter) {
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  const Strips strips = plan_strips(
      call, dst, filter.border, dst.rows,
      {.bytes = 8,
       .halo_rows = 2 * filter.radius,
       .unrolling = {{.most_rows = 64, .prefetch_rows = 1, .unroll = filter.radius == 3 ? 2 : 4}},
       .rows_parameter = "strip_rows"});
  filter.launch(call, bilateral_strip_source, "bilateral_strip",
                StripBilateralOptions{strips.options, filter.radius}, strips.grid, dst);
}

void tiled_bilateral(Call& call, const Bilateral& filter) {
  const int channels = call.src.channels();
  const bool grey = channels == 1;
  const int usual_rows = call.limits.is_cpu || filter.radius > (grey ? 3 : 2) ? 1 : (grey ? 4 : 2);
  const int rows = call.tunable("rows", std::min(usual_rows, call.by_load(1, 2, 4)), {1, 2, 4});
  const cv::Size usual =
      call.fitted({16, filter.radius <= 3 || call.load() == Load::small ? 8 : 16});
  const cv::Size group(usual.width, call.tunable("group_y", usual.height, {4, 8, 16}));

  if (filter.radius > largest_tiled_radius ||
      tile_bytes(group, rows, 2 * filter.radius + 1, channels) > call.limits.local_memory_bytes)
    return plain_bilateral(call, filter, BilateralVariant::exp_float);
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  const TiledBilateralOptions options{
      .image = {call.src, dst, filter.border, group},
      .radius = filter.radius,
      .ptx = call.uses_ptx(),
      .rows = rows,
      .unrolls_rows = !call.limits.is_cpu && filter.radius <= (grey ? 7 : 3),
      .tall = is_tall(dst.rows),
      .on_cpu = call.limits.is_cpu};
  filter.launch(call, bilateral_source, "bilateral", options,
                {{divide_up(dst.cols, 4), divide_up(dst.rows, rows)}, group}, dst);
}

}  // namespace

int bilateral_radius(int d, double sigma_space) {
  return std::max(1, d > 0 ? d / 2 : cvRound(usable_sigma(sigma_space) * 1.5));
}

void bilateralFilter(cv::InputArray src, cv::OutputArray dst, int d, double sigmaColor,
                     double sigmaSpace, int borderType) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1 || call.src.type() == CV_8UC3,
            "our bilateral takes 8UC1 and 8UC3");
    const Bilateral filter(d, sigmaColor, sigmaSpace, borderType);
    call.identify("Bilateral", {{"d", 2 * filter.radius + 1}});
    const bool walks = filter.radius <= 3 && !call.is_tuned({"rows", "group_y"}) &&
                       call.tunable("strip", strips_gain(call, filter) ? 1 : 0, {0, 1}) == 1;
    walks ? strip_bilateral(call, filter) : tiled_bilateral(call, filter);
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::bilateralFilter(from, dst, d, sigmaColor, sigmaSpace, borderType);
  });
}

void bilateral_variant(const cv::UMat& src, cv::UMat& dst, int d, double sigma_color,
                       double sigma_space, int border, BilateralVariant variant) {
  dispatch(src, dst, [&](Call& call) {
    plain_bilateral(call, {d, sigma_color, sigma_space, border}, variant);
  });
}

}  // namespace oclperf::kernels
