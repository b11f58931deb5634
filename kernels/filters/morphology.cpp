// erode and dilate.

#include "embedded/morphology.hpp"

#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

struct MorphologyOptions {
  StencilOptions stencil;
  bool erodes;
  bool as_floats;  ///< even bytes: the compiler of Intel's CPU runtime crashes on chains of integer
                   ///< minima
  std::string reaches;  ///< empty for a square

  void define(Macros& macros) const {
    stencil.define(macros);
    macros("ERODE", erodes)("AS_FLOATS", as_floats);
    if (!reaches.empty()) macros("REACHES", reaches.c_str());
  }
};

struct Element {
  int side = 3;  ///< which an empty element has
  std::string reaches;
};

/// A full square; or one whose every line is a run around the centre, as a cross's or an ellipse's.
Element element_of(cv::InputArray given) {
  if (given.empty()) return {};
  const cv::Mat cells = given.getMat();
  require(cells.type() == CV_8UC1 && cells.dims == 2 && cells.rows == cells.cols,
          "our morphology takes a square of bytes as its element");
  Element element{cells.rows, {}};
  if (cv::countNonZero(cells) == cells.rows * cells.cols) return element;
  for (int y = 0; y < cells.rows; ++y) {
    const int count = cv::countNonZero(cells.row(y));
    require(count % 2 == 1 && cells.cols % 2 == 1 &&
                cv::countNonZero(cells({(cells.cols - count) / 2, y, count, 1})) == count,
            "our morphology takes an element whose lines are runs around its centre");
    element.reaches += std::to_string(count / 2) + ',';
  }
  return element;
}

/// Iterations of a square are one larger square.
void morphology(Call& call, bool erodes, cv::InputArray given, cv::Point anchor, int iterations,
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
  const Element element = element_of(given);
  const int side = element.side;
  require(element.reaches.empty() || iterations == 1, "our morphology repeats only a full square");
  require((anchor.x == -1 || anchor.x == side / 2) && (anchor.y == -1 || anchor.y == side / 2),
          "our morphology is anchored at the centre");
  require(iterations >= 0 && (side - 1.0) * iterations < most_taps,
          "our morphology takes a window of up to 31 a side");

  call.identify(erodes ? "Erode" : "Dilate", {{"ksize", side}, {"iterations", iterations}});
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  const char* name = erodes ? "erode" : "dilate";
  const StencilPlan plan = plan_stencil(
      call, dst, name,
      {(side - 1) * iterations + 1, side / 2 * iterations, element.reaches.empty() || side == 3},
      border);
  call.launch(
      morphology_source, name,
      MorphologyOptions{plan.options, erodes, call.limits.is_intel_cpu_runtime, element.reaches},
      plan.grid, reads(call.src), whole_extent(call.src, border), writes(dst), 0);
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
