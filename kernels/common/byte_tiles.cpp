#include "kernels/common/byte_tiles.hpp"

#include <algorithm>
#include <bit>

namespace oclperf::kernels {

void ByteTileOptions::define(Macros& macros) const {
  image.define(macros);
  macros("PTX", ptx)("RADIUS", radius)("WORDS", words)("ROWS", rows)("RAGGED", ragged);
  macros("UNROLL", unrolls ? 128 : 1)("TALL", tall);
}

ByteTiles plan_byte_tiles(Call& call, const cv::UMat& dst, int border,
                          const ByteTileConfig& config) {
  const DeviceLimits& device = call.limits;
  const int row_bytes = dst.cols * dst.channels();
  const int words = call.tunable("words", config.words, {1, 2, 4});
  const int across = divide_up(row_bytes, 4 * words);

  // Short walks give a small image enough work-items.
  const unsigned filling = across * dst.rows / (256 * device.compute_units);
  int rows = std::clamp(static_cast<int>(std::bit_floor(filling)), 2, config.most_rows);
  cv::Size group = call.fitted({call.tunable("tile_x", 32, {16, 32, 64}),  //
                                call.tunable("tile_y", 4, {2, 4, 8, 16})});
  const auto fits = [&] {
    const std::size_t line =
        4 * words * group.width + 32 * divide_up(config.radius * dst.channels(), 16);
    return config.tiles_held * line * (group.height * rows + 2 * config.radius) + 64 <=
           device.local_memory_bytes;
  };
  while (!fits() && group.width > 16) group.width /= 2;
  while (!fits() && rows > 2) rows /= 2;
  rows = call.tunable("tile_rows", rows, {2, 4, 8, 16, 32});
  require(fits(), "the tile does not fit the device's local memory");

  ImageOptions image(call.src, dst, border, group);
  image.channels = dst.channels();
  return {{{across, divide_up(dst.rows, rows)}, group},
          {.image = image,
           .ptx = call.ptx_generation(),
           .radius = config.radius,
           .words = words,
           .rows = rows,
           .ragged = row_bytes % (4 * words) != 0,
           .tall = is_tall(dst.rows),
           .unrolls = !device.is_cpu}};
}

}  // namespace oclperf::kernels
