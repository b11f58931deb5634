#include "embedded/magnitude_sqr.hpp"

#include "kernels/common/call.hpp"
#include "kernels/extras.hpp"

namespace oclperf::kernels {
namespace {

struct MagnitudeOptions {
  ImageOptions image;
  bool aligned;  ///< the rows of all three images start on 16 bytes

  void define(Macros& macros) const {
    image.define(macros);
    macros("ALIGNED", aligned);
  }
};

}  // namespace

void magnitude_sqr(const cv::UMat& x, const cv::UMat& y, cv::UMat& dst) {
  CV_Assert(x.size() == y.size() && x.type() == y.type());
  dispatch(x, dst, [&](Call& call) {
    require(x.depth() == CV_32F, "our squared magnitude takes 32F");
    const cv::UMat out = call.output(x.size(), x.type());
    const cv::UMat other = apart_from(out, y);
    const cv::Size group = call.fitted({128, 2});
    const bool aligned =
        std::min({row_alignment(call.src), row_alignment(other), row_alignment(out)}) == 16;
    call.launch(magnitude_sqr_source, "magnitude_sqr",
                MagnitudeOptions{{call.src, out, cv::BORDER_CONSTANT, group}, aligned},
                {{divide_up(out.cols * out.channels(), 4), out.rows}, group}, reads(call.src),
                reads(other), writes(out));
  });
}

}  // namespace oclperf::kernels
