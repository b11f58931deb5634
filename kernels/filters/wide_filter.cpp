#include "embedded/wide_filter.hpp"

#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

struct WideFilterOptions {
  ImageOptions image;
  bool ptx;
  int taps;
  int rows;  ///< of a work-item

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("TAPS", taps)("ROWS", rows);
  }
};

}  // namespace

void wide_filter(Call& call, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border) {
  const cv::UMat& src = call.src;
  const int rows = call.tunable("rows", 2, {1, 2, 4});
  const cv::Size usual = call.fitted({16, 16});
  const cv::Size group(call.tunable("group_x", usual.width, {8, 16}),
                       call.tunable("group_y", usual.height, {4, 8, 16}));
  call.launch(wide_filter_source, "wide_filter",
              WideFilterOptions{{src, dst, border, group}, call.uses_ptx(), taps, rows},
              {{divide_up(src.cols, 4), divide_up(src.rows, rows)}, group}, reads(src),
              whole_extent(src, border), writes(dst), std::as_bytes(params));
}

}  // namespace oclperf::kernels
