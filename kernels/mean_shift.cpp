#include "kernels/mean_shift.hpp"

#include <fmt/core.h>

#include "embedded/mean_shift.hpp"
#include "harness/device/launch.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void MeanShiftParams::require_valid(cv::Size size, int type, bool with_ends) const {
  require(type == CV_8UC4, "mean shift takes 8UC4");
  require(sp >= 0 && sp <= largest_sp && sr >= 0 && sr <= 1000,
          "mean shift takes an sp up to 127 and an sr up to 1000");
  require(!with_ends || std::max(size.width, size.height) <= 32768,
          "positions beyond 32767 do not fit 16SC2");
}

void mean_shift(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& ends,
                const MeanShiftParams& params) {
  params.require_valid(src.size(), src.type(), !ends.empty());
  CV_Assert(dst.size() == src.size() && dst.type() == CV_8UC4);
  CV_Assert(ends.empty() || (ends.size() == src.size() && ends.type() == CV_16SC2));
  const cv::Size group(16, 8);
  const std::string options =
      fmt::format("{} -DSP={} -DENDS={:d}", image_options(src, dst, cv::BORDER_CONSTANT, group),
                  params.sp, !ends.empty());
  Kernel kernel(mean_shift_source, "mean_shift", options);
  const auto launch = [&](auto... more) {
    kernel({src.size(), group}, reads(src), writes(dst), params.sr * params.sr, params.steps,
           more...);
  };
  ends.empty() ? launch() : launch(writes(ends));
}

}  // namespace oclperf::kernels
