// copyMakeBorder.

#include "embedded/make_border.hpp"

#include <algorithm>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct MakeBorderOptions {
  ImageOptions image;
  int chunks;  ///< of 16 bytes, for each work-item

  void define(Macros& macros) const {
    image.define(macros);
    macros("CHUNKS", chunks);
  }
};

}  // namespace

void copyMakeBorder(cv::InputArray src, cv::OutputArray dst, int top, int bottom, int left,
                    int right, int borderType, const cv::Scalar& value) {
  const auto native = [&](Call& call) {
    require(call.src.depth() == CV_8U && call.src.channels() <= 4,
            "our border takes 8U with up to four channels");
    const auto [least, most] = std::minmax({top, bottom, left, right});
    require(least >= 0 && most < 1 << 24, "a border's width is negative, or vast");
    call.identify("CopyMakeBorder");
    const cv::UMat out =
        call.output(call.src.size() + cv::Size(left + right, top + bottom), call.src.type());
    const cv::Point corner(left, top);
    // Around a region of interest the real pixels come first, and the border is made from those.
    const auto [x, y, cols, rows] = whole_extent(call.src, borderType);
    const cv::Rect extent = cv::Rect(x, y, cols, rows) & cv::Rect(-corner, out.size());
    std::array<std::uint8_t, 4> fill{};
    for (int c = 0; c < out.channels(); ++c) fill.at(c) = cv::saturate_cast<uchar>(value[c]);

    const int chunks = call.tunable("chunks", call.by_load(1, 1, 2), {1, 2, 4});
    const cv::Size group(
        call.tunable("group", call.fitted({call.by_load(64, 128, 128), 1}).width, {64, 128, 256}),
        1);
    const int overhang = 16 - row_alignment(out);
    call.launch(
        make_border_source, "make_border",
        MakeBorderOptions{{call.src, out, borderType, group}, chunks},
        {{divide_up(out.cols * out.channels() + overhang, 16), divide_up(out.rows, chunks)}, group},
        reads(call.src), extent, writes(out), corner, fill);
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::copyMakeBorder(from, dst, top, bottom, left, right, borderType, value);
  });
}

}  // namespace oclperf::kernels
