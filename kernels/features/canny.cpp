#include "kernels/features/canny.hpp"

#include <algorithm>

#include "embedded/canny.hpp"
#include "embedded/hysteresis.hpp"
#include "kernels/common/byte_tiles.hpp"

namespace oclperf::kernels {
namespace {

struct RidgeOptions {
  ByteTileOptions tile;
  bool euclidean;

  void define(Macros& macros) const {
    tile.define(macros);
    macros("EUCLIDEAN", euclidean);
  }
};

}  // namespace

void find_edges(Call& call, std::string_view source, int tiles_held, int border,
                CannyThresholds thresholds) {
  require(call.src.total() < INT_MAX / 4, "our edge kernel labels 2^29 pixels at most");
  const cv::UMat dst = call.output(call.src.size(), CV_8UC1);
  const ByteTiles tiles = plan_byte_tiles(
      call, dst, border,
      {.radius = 2, .words = 1, .most_rows = call.by_load(4, 4, 8), .tiles_held = tiles_held});
  require(tiles.options.rows * tiles.options.words <= 16, "a work-item takes 64 pixels at most");
  const auto level = [&](double threshold) {
    threshold = std::clamp(threshold, -1.0, 4096.0);
    return cvFloor(thresholds.euclidean && threshold > 0 ? threshold * threshold : threshold);
  };
  const Scratch links = call.scratch(0, dst.size());
  const Scratch list = call.scratch(1, dst.size());
  const Counters counters = call.counters();
  const auto [low, high] = std::minmax(thresholds.first, thresholds.second);
  call.launch(source, "ridges", RidgeOptions{tiles.options, thresholds.euclidean}, tiles.grid,
              reads(call.src), writes(dst), links, list, counters, level(low), level(high));
  Counters::swap();

  const cv::Size group = call.fitted({256, 1});
  const ImageOptions options(dst, dst, cv::BORDER_CONSTANT, group);
  const int resident = call.limits.compute_units * (call.limits.is_cpu ? 256 : 2048);
  const Grid grid{{std::min(resident, divide_up(dst.size().area(), 8)), 1}, group};
  call.launch(hysteresis_source, "join", options, grid, reads(dst), links, list, counters);
  call.launch(hysteresis_source, "resolve", options, grid, writes(dst), links, list, counters);
}

void Canny(cv::InputArray image, cv::OutputArray edges, double threshold1, double threshold2,
           int apertureSize, bool L2gradient) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1 && apertureSize == 3,
            "our Canny takes 8UC1, and an aperture of 3");
    call.identify("Canny");
    find_edges(call, canny_source, 1, cv::BORDER_REPLICATE, {threshold1, threshold2, L2gradient});
  };
  dispatch(image, edges, native, [&](cv::InputArray from) {
    cv::Canny(from, edges, threshold1, threshold2, apertureSize, L2gradient);
  });
}

}  // namespace oclperf::kernels
