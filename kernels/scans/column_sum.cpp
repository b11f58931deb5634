#include "embedded/column_sum.hpp"

#include "kernels/common/call.hpp"
#include "kernels/extras.hpp"

namespace oclperf::kernels {

void column_sum(const cv::UMat& src, cv::UMat& dst) {
  dispatch(src, dst, [&](Call& call) {
    require(src.depth() == CV_32F, "our column sum takes 32F");
    const cv::UMat out = call.output(src.size(), src.type());
    // The height stays, since the order of the additions depends on it.
    const cv::Size group(std::clamp(call.limits.largest_group / 16, 1, 16), 16);
    call.launch(column_sum_source, "column_sum",
                ImageOptions(call.src, out, cv::BORDER_CONSTANT, group),
                {{out.cols * out.channels(), group.height}, group}, reads(call.src), writes(out));
  });
}

}  // namespace oclperf::kernels
