#include "kernels/magnitude_sqr.hpp"

#include <fmt/core.h>

#include "embedded/magnitude_sqr.hpp"
#include "harness/device/launch.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void magnitude_sqr(const cv::UMat& x, const cv::UMat& y, const cv::UMat& dst) {
  require(x.depth() == CV_32F, "our squared magnitude takes 32F");
  CV_Assert(x.size() == dst.size() && y.size() == dst.size() && x.type() == dst.type() &&
            y.type() == dst.type());
  const cv::Size group(128, 2);
  const bool aligned = std::min({row_alignment(x), row_alignment(y), row_alignment(dst)}) == 16;
  const std::string options =
      fmt::format("{} -DALIGNED={:d}", image_options(x, dst, cv::BORDER_CONSTANT, group), aligned);
  Kernel(magnitude_sqr_source, "magnitude_sqr", options)(
      {{divide_up(x.cols * x.channels(), 4), x.rows}, group}, reads(x), reads(y), writes(dst));
}

}  // namespace oclperf::kernels
