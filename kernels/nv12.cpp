#include "kernels/nv12.hpp"

#include <fmt/core.h>

#include "embedded/nv12.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void nv12(const cv::UMat& src, const cv::UMat& dst, Chroma chroma) {
  require(src.type() == CV_8UC3 && src.cols % 2 == 0 && src.rows % 2 == 0,
          "our NV12 kernel takes 8UC3 with even sides");
  CV_Assert(dst.type() == CV_8UC1 && dst.size() == cv::Size(src.cols, src.rows / 2 * 3));
  const int pixels = tunable("pixels", 8, {4, 8, 16});
  const cv::Size group(tunable("group", 256, {64, 128, 256}), 1);
  const std::string options = fmt::format("{} -DPIXELS={} -DAVERAGE={:d}",
                                          image_options(src, dst, cv::BORDER_CONSTANT, group),
                                          pixels, chroma == Chroma::average);
  Kernel(nv12_source, "nv12", options)({{divide_up(src.cols, pixels), src.rows / 2}, group},
                                       reads(src), writes(dst));
}

}  // namespace oclperf::kernels
