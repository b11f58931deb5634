#include "kernels/make_border.hpp"

#include <fmt/core.h>

#include "embedded/make_border.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {

void make_border(const cv::UMat& src, const cv::UMat& dst, cv::Point corner, int border,
                 const cv::Scalar& value) {
  require(src.depth() == CV_8U && src.channels() <= 4,
          "our border takes 8U with up to four channels");
  CV_Assert(dst.type() == src.type());
  // Around a region of interest the real pixels come first, and the border is made from those.
  const auto [left, top, cols, rows] = whole_extent(src, border);
  const cv::Rect extent = cv::Rect(left, top, cols, rows) & cv::Rect(-corner, dst.size());
  std::array<std::uint8_t, 4> fill{};
  for (int c = 0; c < src.channels(); ++c) fill.at(c) = cv::saturate_cast<uchar>(value[c]);

  const int chunks = tunable("chunks", 2, {1, 2, 4});
  const cv::Size group(tunable("group", 128, {64, 128, 256}), 1);
  const int overhang = 16 - row_alignment(dst);
  Kernel(make_border_source, "make_border",
         fmt::format("{} -DCHUNKS={}", image_options(src, dst, border, group), chunks))(
      {{divide_up(dst.cols * dst.channels() + overhang, 16), divide_up(dst.rows, chunks)}, group},
      reads(src), extent, writes(dst), corner, fill);
}

}  // namespace oclperf::kernels
