#include "kernels/options.hpp"

#include <fmt/core.h>

#include <bit>
#include <opencv2/core/base.hpp>

#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::kernels {

cv::UMat apart_from(const cv::UMat& dst, const cv::UMat& src) {
  if (src.u != dst.u) return src;
  cv::Size whole;
  cv::Point origin;
  src.locateROI(whole, origin);
  cv::UMat parent = src;
  parent.adjustROI(origin.y, whole.height, origin.x, whole.width);
  return parent.clone()(cv::Rect(origin, src.size()));
}

int row_alignment(const cv::UMat& image) {
  // OpenCL aligns the start of every buffer to at least 64 bytes.
  return 1 << std::countr_zero(image.offset | image.step[0] | 16U);
}

std::string image_options(const cv::UMat& src, const cv::UMat& dst, int border, cv::Size group) {
  border &= ~cv::BORDER_ISOLATED;
  require(border >= cv::BORDER_CONSTANT && border <= cv::BORDER_REFLECT_101,
          "our kernels do not have this border");
  return fmt::format(
      "-DCN={} -DELEM={} -DBORDER={} -DSRC_ALIGN={} -DDST_ALIGN={} -DGROUP_X={} -DGROUP_Y={}",
      src.channels(), src.elemSize1(), border, row_alignment(src), row_alignment(dst), group.width,
      group.height);
}

std::string instruction_options() {
  // cvt.pack needs compute capability 7.2.
  const bool has_them = device_traits().nvidia_generation >= 8;
  return fmt::format("-DPTX={}", has_them ? tunable("ptx", 1, {0, 1}) : 0);
}

std::array<int, 4> readable_extent(const cv::UMat& src, int radius, int border) {
  if ((border & cv::BORDER_ISOLATED) != 0) return {0, 0, src.cols, src.rows};
  cv::Size whole;
  cv::Point origin;
  src.locateROI(whole, origin);
  const cv::Rect reach(-radius, -radius, src.cols + 2 * radius, src.rows + 2 * radius);
  const cv::Rect extent = reach & cv::Rect(-origin, whole);
  return {extent.x, extent.y, extent.width, extent.height};
}

void require(bool condition, const char* reason) {
  if (!condition) throw Unsupported(reason);
}

}  // namespace oclperf::kernels
