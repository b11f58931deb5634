#include "embedded/mean_shift.hpp"

#include "kernels/common/call.hpp"
#include "kernels/extras.hpp"

namespace oclperf::kernels {
namespace {

struct MeanShiftOptions {
  ImageOptions image;
  int spatial_radius;
  bool writes_ends;

  void define(Macros& macros) const {
    image.define(macros);
    macros("SP", spatial_radius)("ENDS", writes_ends);
  }
};

}  // namespace

const char* MeanShiftParams::refusal(cv::Size size, int type, bool with_ends) const {
  if (type != CV_8UC4) return "mean shift takes 8UC4";
  if (sp < 0 || sp > largest_sp || sr < 0 || sr > 1000)
    return "mean shift takes an sp up to 127 and an sr up to 1000";
  return with_ends && std::max(size.width, size.height) > 32768
             ? "positions beyond 32767 do not fit 16SC2"
             : nullptr;
}

void mean_shift(const cv::UMat& src, cv::UMat& dst, const cv::UMat& ends,
                const MeanShiftParams& params) {
  CV_Assert(ends.empty() || (ends.size() == src.size() && ends.type() == CV_16SC2));
  dispatch(src, dst, [&](Call& call) {
    const char* refusal = params.refusal(src.size(), src.type(), !ends.empty());
    require(refusal == nullptr, refusal);
    const cv::UMat out = call.output(src.size(), CV_8UC4);
    const cv::Size group = call.fitted({16, 8});
    const MeanShiftOptions options{
        {call.src, out, cv::BORDER_CONSTANT, group}, params.sp, !ends.empty()};
    const auto launch = [&](auto... more) {
      call.launch(mean_shift_source, "mean_shift", options, {out.size(), group}, reads(call.src),
                  writes(out), params.sr * params.sr, params.steps, more...);
    };
    ends.empty() ? launch() : launch(writes(ends));
  });
}

}  // namespace oclperf::kernels
