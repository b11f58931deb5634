#include "kernels/corners.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "embedded/corners.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// As corners.cl declares Params. The smoothing weights carry OpenCV's scale.
std::vector<float> params_of(const CornerParams& params, int taps, bool bytes) {
  cv::Mat_<float> slope;
  cv::Mat_<float> smooth;
  cv::getDerivKernels(slope, smooth, 1, 0, params.ksize, false, CV_32F);
  if (params.ksize == 1) smooth = cv::Mat(cv::Vec3f(0, 1, 0));
  const double gain = params.ksize > 0 ? 1 << (params.ksize - 1) : 8;
  const double scale = 1 / (gain * params.block * (bytes ? 255 : 1));
  std::vector<float> values{static_cast<float>(params.harris_k.value_or(0))};
  values.insert(values.end(), slope.begin(), slope.end());
  for (int i = 0; i < taps; ++i) values.push_back(static_cast<float>(smooth(i) * scale));
  return values;
}

}  // namespace

void corners(const cv::UMat& src, const cv::UMat& dst, const CornerParams& params) {
  require(src.type() == CV_8UC1 || src.type() == CV_32FC1,
          "our corner measures take 8UC1 and 32FC1");
  require(params.block >= 1 && params.block <= 9 && params.ksize <= 15,
          "our corner measures take a blockSize of up to 9, and a ksize of up to 15");
  CV_Assert(dst.size() == src.size() && dst.type() == CV_32FC1);
  const cv::Size group(tunable("group_x", 32, {16, 32}), tunable("group_y", 4, {2, 4, 8}));
  const int strip = tunable("rows", 8, {6, 8, 10, 12, 16, 20});
  const cv::Size tile(group.width * 4, group.height * strip);
  require(2 * sizeof(float) * tile.area() <= device_traits().local_memory_bytes,
          "the tile does not fit the device's local memory");
  const int taps = std::max(params.ksize, 3);
  const char* name = params.harris_k ? "corner_harris" : "corner_min_eigenvalue";
  const std::string options = fmt::format(
      "{} -DNAME={} -DHARRIS={:d} -DTAPS={} -DBLOCK={} -DSTRIP_LINES={} -DPIXELS=4 -DRAGGED={:d} "
      "-DTALL={:d}",
      image_options(src, dst, params.border, group), name, params.harris_k.has_value(), taps,
      params.block, strip, src.cols % 4 != 0, src.rows >= 32);
  const Grid grid{{divide_up(src.cols, tile.width - 8) * group.width,
                   divide_up(src.rows, tile.height - (params.block - 1)) * group.height},
                  group};
  const std::vector<float> values = params_of(params, taps, src.depth() == CV_8U);
  Kernel(corners_source, name, options)(grid, reads(src), whole_extent(src, params.border),
                                        writes(dst), std::as_bytes(std::span(values)));
}

}  // namespace oclperf::kernels
