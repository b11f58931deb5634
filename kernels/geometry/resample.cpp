#include "kernels/geometry/resample.hpp"

#include <cmath>

#include "embedded/resample.hpp"

namespace oclperf::kernels {
namespace {

struct ResampleOptions {
  ImageOptions image;
  int map_alignment = 0;  ///< 0 for a resize, which has no maps

  void define(Macros& macros) const {
    image.define(macros);
    macros("REMAP", map_alignment > 0);
    if (map_alignment > 0) macros("MAP_ALIGN", map_alignment);
  }
};

/// A work-item makes four pixels.
Grid grid_of_quads(Call& call, cv::Size size) {
  require(call.src.depth() == CV_8U && call.src.channels() <= 4,
          "our kernel takes 8U with up to four channels");
  const cv::Size usual = call.fitted({32, 4});
  return {{divide_up(size.width, 4), size.height},
          {call.tunable("group_x", usual.width, {8, 16, 32, 64}),
           call.tunable("group_y", usual.height, {1, 2, 4})}};
}

}  // namespace

void resize_freely(Call& call, cv::Size size, cv::Vec2d scale, int interpolation) {
  require(
      std::max(call.src.cols, call.src.rows) < 1 << 18 && std::min(scale[0], scale[1]) > 0x1p-17,
      "our resize takes sides under 2^18");
  require(interpolation != cv::INTER_AREA || scale[0] * scale[1] >= 0x1p-12,
          "our resize averages 4,096 pixels at most");
  const Grid grid = grid_of_quads(call, size);
  const cv::UMat dst = call.output(size, call.src.type());
  const auto step = [&](int axis) { return static_cast<std::int64_t>(0x1p32 / scale[axis]); };
  const char* name = interpolation == cv::INTER_CUBIC  ? "resize_cubic"
                     : interpolation == cv::INTER_AREA ? "resize_area"
                                                       : "resize_linear";
  call.launch(resample_source, name,
              ResampleOptions{{call.src, dst, cv::BORDER_REPLICATE, grid.group}}, grid,
              reads(call.src), writes(dst), step(0), step(1));
}

void remap(cv::InputArray src, cv::OutputArray dst, cv::InputArray map1, cv::InputArray map2,
           int interpolation, int borderMode, const cv::Scalar& borderValue) {
  const auto native = [&](Call& call) {
    require(interpolation == cv::INTER_LINEAR, "our remap is linear");
    require(!map1.empty() && !map2.empty() && map1.type() == CV_32FC1 && map2.type() == CV_32FC1 &&
                map1.dims() == 2 && map1.sameSize(map2),
            "our remap takes two maps of 32FC1");
    require(is_plain_border(borderMode) &&
                (borderMode != cv::BORDER_CONSTANT || borderValue == cv::Scalar()),
            "our remap does not have this border, or this border value");
    require_short_sides(call.src.size());
    require_short_sides(map1.size());
    call.identify("remap");
    const Grid grid = grid_of_quads(call, map1.size());
    const cv::UMat x = map1.getUMat();
    const cv::UMat y = map2.getUMat();
    const cv::UMat out = call.output(x.size(), call.src.type());
    const ResampleOptions options{{call.src, out, borderMode, grid.group},
                                  std::min(row_alignment(x), row_alignment(y))};
    call.launch(resample_source, "remap_linear", options, grid, reads(call.src), reads(x), reads(y),
                writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::remap(from, dst, map1, map2, interpolation, borderMode, borderValue);
  });
}

}  // namespace oclperf::kernels
