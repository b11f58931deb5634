// bgrToNV12.

#include "embedded/nv12.hpp"

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct Nv12Options {
  ImageOptions image;
  int pixels;  ///< across a work-item's two rows
  bool averages;

  void define(Macros& macros) const {
    image.define(macros);
    macros("PIXELS", pixels)("AVERAGE", averages);
  }
};

/// OpenCV converts only to planar I420, with the chroma of each block's top-left pixel.
void nv12_through_opencv(const cv::Mat& bgr, cv::OutputArray dst, Chroma chroma) {
  cv::Mat nv12;
  cv::cvtColor(bgr, nv12, cv::COLOR_BGR2YUV_I420);
  cv::Mat planar;
  if (chroma == Chroma::average) {
    cv::Mat means;
    cv::resize(bgr, means, bgr.size() / 2, 0, 0, cv::INTER_AREA);
    cv::resize(means, means, bgr.size(), 0, 0, cv::INTER_NEAREST);
    cv::cvtColor(means, planar, cv::COLOR_BGR2YUV_I420);
  } else {
    planar = nv12.clone();
  }
  const cv::Mat planes = planar.rowRange(bgr.rows, planar.rows).reshape(1, bgr.rows);
  cv::merge(std::vector{planes.rowRange(0, bgr.rows / 2), planes.rowRange(bgr.rows / 2, bgr.rows)},
            nv12.rowRange(bgr.rows, nv12.rows).reshape(2));
  nv12.copyTo(dst);
}

}  // namespace

void bgrToNV12(cv::InputArray src, cv::OutputArray dst, Chroma chroma) {
  const auto is_even_bgr = [](cv::InputArray image) {
    return !image.empty() && image.type() == CV_8UC3 && image.cols() % 2 == 0 &&
           image.rows() % 2 == 0;
  };
  const auto native = [&](Call& call) {
    require(is_even_bgr(call.src), "our NV12 kernel takes 8UC3 with even sides");
    call.identify("NV12", {{"chroma", chroma == Chroma::average ? "average" : "corner"}});
    const cv::UMat out = call.output({call.src.cols, call.src.rows / 2 * 3}, CV_8UC1);
    const int pixels = call.tunable("pixels", 8, {4, 8, 16});
    const cv::Size group(call.tunable("group", call.fitted({256, 1}).width, {64, 128, 256}), 1);
    call.launch(
        nv12_source, "nv12",
        Nv12Options{{call.src, out, cv::BORDER_CONSTANT, group}, pixels, chroma == Chroma::average},
        {{divide_up(out.cols, pixels), call.src.rows / 2}, group}, reads(call.src), writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    if (!is_even_bgr(from)) CV_Error(cv::Error::StsBadArg, "bgrToNV12 takes 8UC3 with even sides");
    nv12_through_opencv(from.getMat(), dst, chroma);
  });
}

}  // namespace oclperf::kernels
