// erode and dilate, with a square element.

#include "embedded/morphology.hpp"

#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

struct MorphologyOptions {
  StencilOptions stencil;
  bool erodes;
  bool as_floats;  ///< even bytes: the compiler of Intel's CPU runtime crashes on chains of integer
                   ///< minima

  void define(Macros& macros) const {
    stencil.define(macros);
    macros("ERODE", erodes)("AS_FLOATS", as_floats);
  }
};

/// An empty element is one of 3x3.
int side_of_square(cv::InputArray element) {
  if (element.empty()) return 3;
  const cv::Mat cells = element.getMat();
  require(cells.type() == CV_8UC1 && cells.dims == 2 && cells.rows == cells.cols &&
              cv::countNonZero(cells) == cells.rows * cells.cols,
          "our morphology takes a full square of bytes as its element");
  return cells.rows;
}

/// Iterations of a square are one larger square.
void morphology(Call& call, bool erodes, cv::InputArray element, cv::Point anchor, int iterations,
                int border, const cv::Scalar& border_value) {
  const int depth = call.src.depth();
  require(
      (depth == CV_8U || depth == CV_32F || (depth == CV_64F && call.limits.has_doubles)) &&
          call.src.channels() <= 4,
      "our morphology takes 8U, 32F, and 64F on a device with doubles, with up to four channels");
  require_filter_border(border);
  require((border & ~cv::BORDER_ISOLATED) != cv::BORDER_CONSTANT ||
              border_value == cv::morphologyDefaultBorderValue(),
          "our morphology takes only the default border value");
  const int side = side_of_square(element);
  require((anchor.x == -1 || anchor.x == side / 2) && (anchor.y == -1 || anchor.y == side / 2),
          "our morphology is anchored at the centre");
  require(iterations >= 0 && (side - 1.0) * iterations < most_taps,
          "our morphology takes a window of up to 31 a side");

  call.identify(erodes ? "Erode" : "Dilate", {{"ksize", side}, {"iterations", iterations}});
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  const char* name = erodes ? "erode" : "dilate";
  const StencilPlan plan = plan_stencil(
      call, dst, name, {(side - 1) * iterations + 1, side / 2 * iterations, true}, border);
  call.launch(morphology_source, name,
              MorphologyOptions{plan.options, erodes, call.limits.is_intel_cpu_runtime}, plan.grid,
              reads(call.src), whole_extent(call.src, border), writes(dst), 0);
}

}  // namespace

void erode(cv::InputArray src, cv::OutputArray dst, cv::InputArray kernel, cv::Point anchor,
           int iterations, int borderType, const cv::Scalar& borderValue) {
  dispatch(
      src, dst,
      [&](Call& call) {
        morphology(call, true, kernel, anchor, iterations, borderType, borderValue);
      },
      [&](cv::InputArray from) {
        cv::erode(from, dst, kernel, anchor, iterations, borderType, borderValue);
      });
}

void dilate(cv::InputArray src, cv::OutputArray dst, cv::InputArray kernel, cv::Point anchor,
            int iterations, int borderType, const cv::Scalar& borderValue) {
  dispatch(
      src, dst,
      [&](Call& call) {
        morphology(call, false, kernel, anchor, iterations, borderType, borderValue);
      },
      [&](cv::InputArray from) {
        cv::dilate(from, dst, kernel, anchor, iterations, borderType, borderValue);
      });
}

}  // namespace oclperf::kernels
