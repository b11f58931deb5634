// createCLAHE.

#include "embedded/clahe.hpp"

#include <algorithm>

#include "kernels/tones/tallies.hpp"

namespace oclperf::kernels {
namespace {

struct ClaheTableOptions {
  ImageOptions image;
  int copies;

  void define(Macros& macros) const {
    image.define(macros);
    macros("COPIES", copies)("PTX", false)("RAGGED", false);
  }
};

struct ClaheApplyOptions {
  ImageOptions image;
  bool ptx;
  int cells;  ///< that a work-group may touch
  int words;
  int rows;
  bool ragged;

  void define(Macros& macros) const {
    image.define(macros);
    macros("COPIES", 1)("PTX", ptx)("CELLS", cells)("WORDS", words)("ROWS", rows)("RAGGED", ragged);
  }
};

void equalize_tiles(Call& call, double clip_limit, cv::Size tiles) {
  const cv::Size size = call.src.size();
  require(call.src.type() == CV_8UC1 && !tiles.empty() && tiles.width <= 256 &&
              tiles.height <= 256 && clip_limit * static_cast<double>(call.src.total()) < 1e11,
          "our CLAHE takes 8UC1, and up to 256 tiles a side");
  call.identify("CLAHE");
  // If either side does not divide, OpenCV lengthens both, with what lies there or a reflection.
  const int spare = size.width % tiles.width + size.height % tiles.height > 0 ? 1 : 0;
  const cv::Size tile(size.width / tiles.width + spare, size.height / tiles.height + spare);

  const int words = call.tunable("words", 2, {1, 2, 4});
  const int rows = call.tunable("rows", size.area() < 4'000'000 ? 2 : 16, {1, 2, 4, 8, 16});
  const cv::Size group = call.fitted({32, call.tunable("group_y", 8, {2, 4, 8, 16})});
  const int cells = std::min(tiles.width + 1, divide_up(4 * words * group.width, tile.width) + 1);
  require(cells * std::size_t{1024} <= call.limits.local_memory_bytes,
          "the tables of so narrow tiles do not fit the device's local memory");

  const cv::UMat dst = call.output(size, CV_8UC1);
  const auto [left, top, cols, lines] = whole_extent(call.src, cv::BORDER_DEFAULT);
  const std::array extent{0, 0, std::min(left + cols, tile.width * tiles.width),
                          std::min(top + lines, tile.height * tiles.height)};
  const int limit =
      clip_limit > 0 ? std::max(static_cast<int>(clip_limit * tile.area() / 256), 1) : INT_MAX;
  const Scratch tables = call.scratch(0, {tiles.width * 64, tiles.height});
  const TallyOptions tallies(call);
  call.launch(
      clahe_source, "clahe_tables",
      ClaheTableOptions{{call.src, dst, cv::BORDER_REFLECT_101, tallies.group}, tallies.copies},
      {{tiles.width * tallies.group.width, tiles.height}, tallies.group}, reads(call.src), extent,
      tables, tile, limit, 255.0F / static_cast<float>(tile.area()));

  const int bands = divide_up(tile.height, group.height * rows);
  call.launch(
      clahe_source, "clahe_apply",
      ClaheApplyOptions{{call.src, dst, cv::BORDER_REPLICATE, group},
                        call.uses_ptx(),
                        cells,
                        words,
                        rows,
                        size.width % (4 * words) != 0},
      {{divide_up(size.width, 4 * words), (tiles.height + 1) * bands * group.height}, group},
      reads(call.src), tables, writes(dst), tile, bands);
}

/// OpenCV's own object keeps the settings, and takes the calls that have no kernel.
class Clahe : public cv::CLAHE {
 public:
  explicit Clahe(cv::Ptr<cv::CLAHE> opencv) : opencv_(std::move(opencv)) {}

  void apply(cv::InputArray src, cv::OutputArray dst) override {
    dispatch(
        src, dst, [&](Call& call) { equalize_tiles(call, getClipLimit(), getTilesGridSize()); },
        [&](cv::InputArray from) { opencv_->apply(from, dst); });
  }

  void setClipLimit(double limit) override { opencv_->setClipLimit(limit); }
  [[nodiscard]] double getClipLimit() const override { return opencv_->getClipLimit(); }
  void setTilesGridSize(cv::Size tiles) override { opencv_->setTilesGridSize(tiles); }
  [[nodiscard]] cv::Size getTilesGridSize() const override { return opencv_->getTilesGridSize(); }
  void collectGarbage() override { opencv_->collectGarbage(); }

 private:
  cv::Ptr<cv::CLAHE> opencv_;
};

}  // namespace

cv::Ptr<cv::CLAHE> createCLAHE(double clipLimit, cv::Size tileGridSize) {
  return cv::makePtr<Clahe>(cv::createCLAHE(clipLimit, tileGridSize));
}

}  // namespace oclperf::kernels
