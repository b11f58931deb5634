#include "kernels/wide_filter.hpp"

#include <fmt/core.h>

#include "embedded/wide_filter.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void wide_filter(const cv::UMat& src, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border) {
  CV_Assert(src.depth() == CV_8U && dst.size() == src.size() && dst.type() == src.type());
  require(src.channels() <= 4, "our filters take up to four channels");
  const int rows = tunable("rows", 2, {1, 2, 4});
  const cv::Size group(tunable("group_x", 16, {8, 16}), tunable("group_y", 16, {4, 8, 16}));
  const std::string options =
      fmt::format("{} {} -DTAPS={} -DROWS={}", image_options(src, dst, border, group),
                  instruction_options(), taps, rows);
  Kernel(wide_filter_source, "wide_filter", options)(
      {{divide_up(src.cols, 4), divide_up(src.rows, rows)}, group}, reads(apart_from(dst, src)),
      whole_extent(src, border), writes(dst), std::as_bytes(params));
}

}  // namespace oclperf::kernels
