// Launches the kernels over a square window: those on the skeleton of filters/stencil.clh, and the
// tiled one for windows that are too large for it.
#pragma once

#include <span>

#include "kernels/common/strips.hpp"

namespace oclperf::kernels {

/// The side of the largest window whose partial results stay in registers.
inline constexpr int most_taps = 31;

struct Window {
  int taps;
  int before;  ///< taps before the centre
  bool separable;
};

/// What filters/stencil.clh needs to know.
struct StencilOptions {
  StripOptions strip;
  const char* name;
  Window window;
  int unroll_halo;

  void define(Macros& macros) const;
};

struct StencilPlan {
  Grid grid;
  StencilOptions options;
};

/// `dst` is like the call's source.
StencilPlan plan_stencil(Call& call, const cv::UMat& dst, const char* name, Window window,
                         int border);

/// A row that has a second kernel keeps the stencil that it was tuned with.
bool is_tuned_as_stencil(const Call& call);

/// `params` are a constant to add, and then the weights of `taps` squared. For bytes.
void wide_filter(Call& call, const cv::UMat& dst, int taps, std::span<const float> params,
                 int border);

}  // namespace oclperf::kernels
