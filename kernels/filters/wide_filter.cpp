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
  int planes;  ///< the channels that are staged at once
  bool tall;

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("TAPS", taps)("ROWS", rows)("APART", apart)("PLANES", planes)("TALL", tall);
  }
};

}  // namespace

void wide_filter(Call& call, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border) {
  const cv::UMat& src = call.src;
  const bool small = call.load() == Load::small;
  const bool compact = small && taps < 8;
  const bool apart =
      src.channels() > 1 && call.tunable("apart", compact ? 0 : call.by_load(1, 1, 0), {0, 1}) == 1;
  // A window under 8 also has a stencil, whose `rows` are others.
  const int rows = taps < 8 ? call.tunable("tile_rows", call.by_load(1, 4, 2), {1, 2, 4})
                            : call.tunable("rows", small && !apart ? 1 : 2, {1, 2, 4});
  const cv::Size usual = call.fitted({16, taps < 8 ? 8 : 16});
  const cv::Size group(call.tunable("group_x", usual.width, {8, 16}),
                       call.tunable("group_y", usual.height, {4, 8, 16}));
  const bool together =
      src.channels() > 1 && !apart &&
      tile_bytes(group, rows, taps, src.channels()) <= call.limits.local_memory_bytes &&
      call.tunable("together", compact ? 1 : 0, {0, 1}) == 1;
  const int across =
      divide_up(src.cols, 4 * group.width) * group.width * (apart ? src.channels() : 1);
  call.launch(wide_filter_source, "wide_filter",
              WideFilterOptions{{src, dst, border, group},
                                call.uses_ptx(),
                                taps,
                                rows,
                                apart,
                                together ? src.channels() : 1,
                                is_tall(src.rows)},
              {{across, divide_up(src.rows, rows)}, group}, reads(src), whole_extent(src, border),
              writes(dst), std::as_bytes(params));
}

}  // namespace oclperf::kernels
