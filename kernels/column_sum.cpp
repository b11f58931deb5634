#include "kernels/column_sum.hpp"

#include "embedded/column_sum.hpp"
#include "harness/device/launch.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void column_sum(const cv::UMat& src, const cv::UMat& dst) {
  require(src.depth() == CV_32F, "our column sum takes 32F");
  CV_Assert(src.size() == dst.size() && src.type() == dst.type());
  const cv::Size group(16, 16);
  Kernel(column_sum_source, "column_sum", image_options(src, dst, cv::BORDER_CONSTANT, group))(
      {{src.cols * src.channels(), group.height}, group}, reads(src), writes(dst));
}

}  // namespace oclperf::kernels
