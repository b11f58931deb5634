#include "kernels/corners.hpp"

#include <fmt/core.h>

#include <array>

#include "embedded/corners.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// As corners.cl declares Params. The weights carry OpenCV's scale.
std::array<float, 3> params_of(const CornerParams& params, bool bytes) {
  const cv::Vec2d smooth = params.ksize < 0    ? cv::Vec2d(3, 10)
                           : params.ksize == 1 ? cv::Vec2d(0, 1)
                                               : cv::Vec2d(1, 2);
  const double gain = params.ksize > 0 ? 1 << (params.ksize - 1) : 8;
  const cv::Vec2f scaled = smooth / (gain * params.block * (bytes ? 255 : 1));
  return {static_cast<float>(params.harris_k.value_or(0)), scaled[0], scaled[1]};
}

}  // namespace

void corners(const cv::UMat& src, const cv::UMat& dst, const CornerParams& params) {
  require(src.type() == CV_8UC1 || src.type() == CV_32FC1,
          "our corner measures take 8UC1 and 32FC1");
  require(params.block >= 1 && params.block <= 9 && params.ksize <= 15,
          "our corner measures take a blockSize of up to 9, and a ksize of up to 15");
  CV_Assert(params.ksize == -1 || params.ksize % 2 == 1);
  CV_Assert(dst.size() == src.size() && dst.type() == CV_32FC1);
  const cv::Size group(tunable("group_x", 32, {16, 32}), tunable("group_y", 4, {2, 4, 8}));
  const DeviceTraits device = device_traits();
  const int usual_rows = device.local_memory_bytes >= 36 << 10 ? 9 : 8;
  const int strip = tunable("rows", usual_rows, {6, 7, 8, 9, 10, 12, 16});
  const cv::Size tile(group.width * 4, group.height * strip);
  require(2 * sizeof(float) * tile.area() <= device.local_memory_bytes,
          "the tile does not fit the device's local memory");
  const int taps = std::max(params.ksize, 3);
  const char* name = params.harris_k ? "corner_harris" : "corner_min_eigenvalue";
  const std::string options = fmt::format(
      "{} {} -DNAME={} -DHARRIS={:d} -DTAPS={} -DBLOCK={} -DROWS={} -DAHEAD=2 -DUNROLL={} "
      "-DPIXELS=4 -DRAGGED={:d} -DTALL={:d}",
      image_options(src, dst, params.border, group), instruction_options(), name,
      params.harris_k.has_value(), taps, params.block, strip, device.is_cpu ? 1 : 64,
      src.cols % 4 != 0, src.rows >= 32);
  const Grid grid{{divide_up(src.cols, tile.width - 8) * group.width,
                   divide_up(src.rows, tile.height - (params.block - 1)) * group.height},
                  group};
  Kernel(corners_source, name, options)(grid, reads(apart_from(dst, src)),
                                        whole_extent(src, params.border), writes(dst),
                                        params_of(params, src.depth() == CV_8U));
}

}  // namespace oclperf::kernels
