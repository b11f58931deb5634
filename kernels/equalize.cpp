#include "kernels/equalize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/equalize.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void equalize(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& parts) {
  require(src.type() == CV_8UC1, "our equalisation takes 8UC1");
  CV_Assert(dst.size() == src.size() && dst.type() == src.type() && parts.size() == equalize_parts);
  const DeviceTraits device = device_traits();
  const bool large = !device.is_cpu && device.largest_group >= 1024;
  const cv::Size group(tunable("group", large ? 1024 : 256, {256, 512, 1024}), 1);
  const int wanted = device.compute_units * tunable("groups_a_unit", 1, {1, 2, 3});
  const int groups =
      std::min({wanted, parts.rows, divide_up(divide_up(src.cols, 16) * src.rows, group.width)});
  const std::string options =
      fmt::format("{} -DCOPIES={}", image_options(src, dst, cv::BORDER_CONSTANT, group),
                  tunable("copies", device.is_cpu ? 1 : 16, {1, 4, 8, 16, 32}));
  const Grid grid{{groups * group.width, 1}, group};
  Kernel(equalize_source, "equalize_count", options)(grid, reads(src), writes(parts));
  Kernel(equalize_source, "equalize_apply", options)(grid, reads(src), reads(parts), writes(dst));
}

}  // namespace oclperf::kernels
