// integral.

#include "embedded/integral.hpp"

#include <bit>

#include "embedded/integral_bands.hpp"
#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct IntegralOptions {
  ImageOptions image;
  bool ptx;
  int steps;  ///< of 32 lines, in a tile
  bool ragged;

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("STEPS", steps)("RAGGED", ragged);
  }
};

void integrate_bands(Call& call) {
  const cv::Size size = call.src.size();
  const cv::UMat dst = call.output(size + cv::Size(1, 1), CV_32SC1);
  const int height = std::max(divide_up(size.height, 2 * call.limits.compute_units), 16);
  const Scratch columns = call.scratch(0, {size.width, divide_up(size.height, height)});
  const Grid grid{{columns.size.height, 1}, {1, 1}};
  const ImageOptions options(call.src, dst, cv::BORDER_CONSTANT, grid.group);
  call.launch(integral_bands_source, "integral_band_sums", options, grid, reads(call.src), columns,
              height);
  call.launch(integral_bands_source, "integral_band_write", options, grid, reads(call.src), columns,
              writes(dst), height);
}

void integrate_tiles(Call& call) {
  const cv::Size size = call.src.size();
  // Each tile adds up all those above it and to its left.
  require(std::max(size.width, size.height) <= 1 << 17,
          "our integral takes sides of 131072 at most");
  // A work-item has up to 104 bytes of local memory.
  const int widest = call.fitted({call.limits.local_memory_bytes >= 32 << 10 ? 256 : 128, 1}).width;
  require(widest >= 32, "our integral needs a work-group of 32");
  const int width =
      std::min(call.tunable("group", call.by_load(128, 256, 256), {32, 64, 128, 256}), widest);
  const int usual_steps =
      std::min(static_cast<int>(std::bit_ceil((size.height + 1023U) / 1024)), 8);
  const int steps = call.tunable("steps", usual_steps, {1, 2, 4, 8});
  const cv::UMat dst = call.output(size + cv::Size(1, 1), CV_32SC1);
  const cv::Size tiles(divide_up(size.width, width), divide_up(size.height, 32 * steps));
  const Scratch columns = call.scratch(0, {tiles.width * width, tiles.height});
  const Scratch rows = call.scratch(1, {tiles.height * 32 * steps, tiles.width});
  const Grid grid{columns.size, {width, 1}};
  const IntegralOptions options{{call.src, dst, cv::BORDER_CONSTANT, grid.group},
                                call.uses_ptx(),
                                steps,
                                size.width % 32 != 0};
  call.launch(integral_source, "integral_tiles", options, grid, reads(call.src), columns, rows);
  call.launch(integral_source, "integral_write", options, grid, reads(call.src), columns, rows,
              writes(dst));
}

void integrate(Call& call, int depth, bool only_sum) {
  require(call.src.type() == CV_8UC1 && (depth <= 0 || depth == CV_32S) && only_sum,
          "our integral gives only the sum, from 8UC1 to 32SC1");
  call.identify("integral");
  call.limits.is_cpu && !call.is_tuned({"group", "steps"}) ? integrate_bands(call)
                                                           : integrate_tiles(call);
}

}  // namespace

void integral(cv::InputArray src, cv::OutputArray sum, int sdepth) {
  dispatch(
      src, sum, [&](Call& call) { integrate(call, sdepth, true); },
      [&](cv::InputArray from) { cv::integral(from, sum, sdepth); });
}

void integral(cv::InputArray src, cv::OutputArray sum, cv::OutputArray sqsum, int sdepth,
              int sqdepth) {
  dispatch(
      src, sum, [&](Call& call) { integrate(call, sdepth, !sqsum.needed()); },
      [&](cv::InputArray from) { cv::integral(from, sum, sqsum, sdepth, sqdepth); });
}

void integral(cv::InputArray src, cv::OutputArray sum, cv::OutputArray sqsum,
              cv::OutputArray tilted, int sdepth, int sqdepth) {
  dispatch(
      src, sum, [&](Call& call) { integrate(call, sdepth, !sqsum.needed() && !tilted.needed()); },
      [&](cv::InputArray from) { cv::integral(from, sum, sqsum, tilted, sdepth, sqdepth); });
}

}  // namespace oclperf::kernels
