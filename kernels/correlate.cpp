#include "kernels/correlate.hpp"

#include <fmt/core.h>

#include "embedded/correlate.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void correlate(const cv::UMat& src, const cv::UMat& pattern, const cv::UMat& dst, bool normed) {
  require(src.depth() == CV_8U || src.depth() == CV_32F, "our correlation takes 8U and 32F");
  CV_Assert(pattern.type() == src.type() && dst.type() == CV_32FC1 &&
            dst.size() == src.size() - pattern.size() + cv::Size(1, 1));
  const cv::Size part(std::min(pattern.cols, 32), std::min(pattern.rows, 32));
  // A small pattern is bound by the loads of the tile, which more work-items hide better. Its tile
  // leaves room for all channels at once.
  const DeviceTraits device = device_traits();
  const bool small = part.area() <= 49 && !device.is_cpu;
  const cv::Size item(tunable("pixels", small ? 4 : 8, {4, 8, 16}),
                      tunable("rows", 4, {1, 2, 4, 8}));
  const cv::Size group(tunable("group_x", small && !normed ? 16 : 8, {4, 8, 16, 32}),
                       tunable("group_y", 8, {4, 8, 16, 32}));
  const cv::Size tile = cv::Size(group.width * item.width, group.height * item.height) + part;
  const auto fits = [&](int planes) {
    const int floats =
        planes * (tile.width + 3) * tile.height + (part.width + 3) * part.height + group.area();
    return sizeof(float) * floats <= device.local_memory_bytes;
  };
  require(fits(1), "the tile does not fit the device's local memory");
  const int planes = small && fits(src.channels()) ? src.channels() : 1;
  const char* name = normed ? "correlate_normed" : "correlate";
  const std::string options = fmt::format(
      "{} {} -DNAME={} -DNORMED={:d} -DPART_X={} -DPART_Y={} -DSPLIT={:d} -DPIXELS={} -DROWS={} "
      "-DPLANES={} -DUNROLL={}",
      image_options(src, dst, cv::BORDER_CONSTANT, group), instruction_options(), name, normed,
      part.width, part.height, part != pattern.size(), item.width, item.height, planes,
      small && part == pattern.size() ? 64 : 1);
  Kernel(correlate_source, name, options)(
      {{divide_up(dst.cols, item.width), divide_up(dst.rows, item.height)}, group}, reads(src),
      reads(pattern), writes(dst));
}

}  // namespace oclperf::kernels
