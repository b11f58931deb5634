#include "kernels/filters/linear_filter.hpp"

#include <algorithm>

#include "embedded/linear_filter.hpp"
#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

constexpr int most_square_taps = 15;  // their weights must fit the 1 KiB of a kernel's arguments

using Weights = std::vector<float>;

struct LinearFilterOptions {
  StencilOptions stencil;
  bool clamps;
  int zeros;  ///< a bit for each weight of a 3x3 window that is zero, as half of a Laplacian's are

  void define(Macros& macros) const {
    stencil.define(macros);
    macros("SEPARABLE", stencil.window.separable)("CLAMPS", clamps)("ZEROS", zeros);
  }
};

/// The least square, with its anchor at `taps / 2`, that holds a window; and where that lies in it.
struct Square {
  Square(const Call& call, cv::Size window, cv::Point anchor, int most) {
    if (anchor.x == -1) anchor.x = window.width / 2;
    if (anchor.y == -1) anchor.y = window.height / 2;
    require(anchor.inside({{}, window}), "the anchor lies outside the window");
    const int after = std::max(window.width - anchor.x, window.height - anchor.y) - 1;
    require(std::max(window.width, window.height) <= most,
            "our filters take a window of up to 31 a side, or 15 if it is not separable");
    taps = std::max(2 * std::max(anchor.x, anchor.y), 2 * after + 1);
    require(taps <= most,
            "our filters take a window of up to 31 a side around its anchor, or 15 if it is not "
            "separable");
    // A weight of zero would spread an infinity, unless the kernel leaves it out.
    require(call.src.depth() == CV_8U || taps == 3 || window == cv::Size(taps, taps),
            "on floats our filters take a square window, anchored at its centre");
    corner = cv::Point(taps / 2, taps / 2) - anchor;
  }

  int taps;
  cv::Point corner;
};

bool is_tiled(Call& call, int taps) {
  if (taps >= 8) return true;
  const bool grey = call.src.channels() == 1;
  return taps > 3 && !is_tuned_as_stencil(call) &&
         call.tunable("tiled", call.by_load(1, grey ? 1 : 0, 0), {0, 1}) == 1;
}

/// `weights` are as linear_filter.cl has them.
void launch_linear(Call& call, Window window, Weights weights, const LinearFilter& filter) {
  const int depth = call.src.depth();
  require((depth == CV_8U || depth == CV_32F) && call.src.channels() <= 4,
          "our linear filters take 8U and 32F, with up to four channels");
  require(filter.depth < 0 || filter.depth == depth, "our filters keep the source's depth");
  require_filter_border(filter.border);
  int zeros = 0;
  for (std::size_t i = 0; weights.size() <= 9 && i < weights.size(); ++i)
    zeros |= (weights[i] == 0 ? 1 : 0) << i;
  weights.insert(weights.begin(), static_cast<float>(filter.delta));

  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  if (!window.separable && depth == CV_8U && is_tiled(call, window.taps))
    return wide_filter(call, dst, window.taps, weights, filter.border);
  const char* name = window.separable ? "separable_filter" : "square_filter";
  const StencilPlan plan = plan_stencil(call, dst, name, window, filter.border);
  call.launch(linear_filter_source, name,
              LinearFilterOptions{plan.options, depth == CV_8U && !filter.is_mean, zeros},
              plan.grid, reads(call.src), whole_extent(call.src, filter.border), writes(dst),
              std::as_bytes(std::span<const float>(weights)));
}

}  // namespace

void filter_separably(Call& call, const cv::Mat& across, const cv::Mat& down,
                      const LinearFilter& filter) {
  const cv::Size window(static_cast<int>(across.total()), static_cast<int>(down.total()));
  const Square square(call, window, filter.anchor, most_taps);
  Weights weights(std::size_t{2} * square.taps);
  std::copy_n(across.ptr<float>(), window.width, weights.begin() + square.corner.x);
  std::copy_n(down.ptr<float>(), window.height, weights.begin() + square.taps + square.corner.y);
  launch_linear(call, {square.taps, square.taps / 2, true}, std::move(weights), filter);
}

void filter_by_matrix(Call& call, const cv::Mat_<float>& weights, const LinearFilter& filter) {
  const Square square(call, weights.size(), filter.anchor, most_square_taps);
  Weights padded(std::size_t{1} * square.taps * square.taps);
  weights.copyTo(cv::Mat(square.taps, square.taps, CV_32F,
                         padded.data())(cv::Rect(square.corner, weights.size())));
  launch_linear(call, {square.taps, square.taps / 2, false}, std::move(padded), filter);
}

}  // namespace oclperf::kernels
