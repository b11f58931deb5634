#include "kernels/resample.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "embedded/enlarge.hpp"
#include "embedded/halve.hpp"
#include "embedded/resample.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"
#include "kernels/strips.hpp"

namespace oclperf::kernels {
namespace {

void walk(KernelSource source, const char* name, bool pyramid, const cv::UMat& src,
          const cv::UMat& dst, int border, const StripWish& wish) {
  CV_Assert(dst.type() == src.type());
  require((src.depth() == CV_8U || src.depth() == CV_32F) && src.channels() <= 4,
          "our kernel takes 8U and 32F with up to four channels");
  const Strips strips = plan_strips(src, dst, border, std::min(src.rows, dst.rows), wish);
  Kernel(source, name, fmt::format("{} -DNAME={} -DPYRAMID={:d}", strips.options, name, pyramid))(
      strips.grid, reads(src), whole_extent(src, cv::BORDER_ISOLATED), writes(dst));
}

Grid quads_of(const cv::UMat& src, const cv::UMat& dst) {
  CV_Assert(dst.type() == src.type());
  require(src.depth() == CV_8U && src.channels() <= 4,
          "our kernel takes 8U with up to four channels");
  const int width = tunable("group_x", 32, {8, 16, 32, 64});
  return {{divide_up(dst.cols, 4), dst.rows}, {width, tunable("group_y", 4, {1, 2, 4})}};
}

std::int64_t fixed_step(int from, int to) { return (std::int64_t{from} << 32) / to; }

}  // namespace

void resize(const cv::UMat& src, const cv::UMat& dst, int interpolation) {
  require(interpolation == cv::INTER_LINEAR, "our resize is linear");
  if (dst.size() == src.size() * 2) {
    walk(enlarge_source, "resize_double", false, src, dst, cv::BORDER_REPLICATE,
         {.bytes = 8, .spare_steps = 2});
  } else if (src.size() == dst.size() * 2) {
    walk(halve_source, "resize_half", false, src, dst, cv::BORDER_REPLICATE, {.step = 2});
  } else {
    const Grid grid = quads_of(src, dst);
    Kernel(resample_source, "resize_linear",
           image_options(src, dst, cv::BORDER_REPLICATE, grid.group) + " -DREMAP=0")(
        grid, reads(src), writes(dst), fixed_step(src.cols, dst.cols),
        fixed_step(src.rows, dst.rows));
  }
}

void remap(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& x, const cv::UMat& y,
           int interpolation, int border) {
  require(interpolation == cv::INTER_LINEAR, "our remap is linear");
  CV_Assert(x.type() == CV_32FC1 && y.type() == CV_32FC1 && x.size() == dst.size() &&
            y.size() == dst.size());
  const Grid grid = quads_of(src, dst);
  const std::string options =
      fmt::format("{} -DREMAP=1 -DMAP_ALIGN={}", image_options(src, dst, border, grid.group),
                  std::min(row_alignment(x), row_alignment(y)));
  Kernel(resample_source, "remap_linear", options)(grid, reads(apart_from(dst, src)), reads(x),
                                                   reads(y), writes(dst));
}

void pyr_down(const cv::UMat& src, const cv::UMat& dst, int border) {
  CV_Assert(dst.size() == (src.size() + cv::Size(1, 1)) / 2);
  walk(halve_source, "pyr_down", true, src, dst, border, {.step = 2, .spare_steps = 2});
}

void pyr_up(const cv::UMat& src, const cv::UMat& dst) {
  CV_Assert(dst.size() == src.size() * 2);
  walk(enlarge_source, "pyr_up", true, src, dst, cv::BORDER_REFLECT_101,
       {.bytes = 8, .spare_steps = 2});
}

}  // namespace oclperf::kernels
