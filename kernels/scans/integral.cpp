// integral.

#include "embedded/integral.hpp"

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

void integrate(Call& call, int depth, bool only_sum) {
  require(call.src.type() == CV_8UC1 && (depth <= 0 || depth == CV_32S) && only_sum,
          "our integral gives only the sum, from 8UC1 to 32SC1");
  call.identify("integral");
  // A work-item has 76 bytes of the tile in local memory.
  const cv::Size tile(
      call.fitted({call.limits.local_memory_bytes >= 20 << 10 ? 256 : 128, 1}).width, 32);
  require(tile.width >= tile.height, "our integral needs a work-group of 32");
  const cv::UMat dst = call.output(call.src.size() + cv::Size(1, 1), CV_32SC1);
  const cv::Size tiles(divide_up(call.src.cols, tile.width), divide_up(call.src.rows, tile.height));
  const Scratch columns = call.scratch(0, {tiles.width * tile.width, tiles.height});
  const Scratch rows = call.scratch(1, {tiles.height * tile.height, tiles.width});
  const Grid grid{columns.size, {tile.width, 1}};
  const Grid down{{columns.size.width, 1},
                  {std::min(call.tunable("group", 32, {32, 64, 128}), tile.width), 1}};
  const ImageOptions options(call.src, dst, cv::BORDER_CONSTANT, grid.group);
  call.launch(integral_source, "integral_tiles", options, grid, reads(call.src), columns, rows);
  call.launch(integral_source, "integral_down", options, down, columns);
  call.launch(integral_source, "integral_write", options, grid, reads(call.src), columns, rows,
              writes(dst));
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
