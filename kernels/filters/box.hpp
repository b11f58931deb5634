// Launches the mean of bytes by running sums, which beats the linear filter on a wide window.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

inline constexpr int most_box_taps = 63;

/// The mean of a square of `taps`, anchored at its centre, on up to four channels.
void box_blur(Call& call, int taps, int border);

}  // namespace oclperf::kernels
