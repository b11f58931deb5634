#include "embedded/wide_filter.hpp"

#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

struct WideFilterOptions {
  ImageOptions image;
  bool ptx;
  int taps;
  int rows;  ///< of a work-item
  bool apart;
  bool tall;

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("TAPS", taps)("ROWS", rows)("APART", apart)("TALL", tall);
  }
};

}  // namespace

void wide_filter(Call& call, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border) {
  const cv::UMat& src = call.src;
  const bool small = call.load() == Load::small;
  const bool apart =
      src.channels() > 1 && call.tunable("apart", call.by_load(1, 1, 0), {0, 1}) == 1;
  // A window under 8 also has a stencil, whose `rows` are others.
  const int rows = call.tunable(taps < 8 ? "tile_rows" : "rows",
                                small && (taps < 8 || !apart) ? 1 : 2, {1, 2, 4});
  const cv::Size usual = call.fitted({16, taps < 8 ? 8 : 16});
  const cv::Size group(call.tunable("group_x", usual.width, {8, 16}),
                       call.tunable("group_y", usual.height, {4, 8, 16}));
  const int across =
      divide_up(src.cols, 4 * group.width) * group.width * (apart ? src.channels() : 1);
  call.launch(wide_filter_source, "wide_filter",
              WideFilterOptions{
                  {src, dst, border, group}, call.uses_ptx(), taps, rows, apart, is_tall(src.rows)},
              {{across, divide_up(src.rows, rows)}, group}, reads(src), whole_extent(src, border),
              writes(dst), std::as_bytes(params));
}

}  // namespace oclperf::kernels
