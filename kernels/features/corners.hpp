// Launches the corner measures.
#pragma once

#include <optional>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// Of the call's source, into its first scratch image: Harris's measure, or without `harris_k` the
/// smaller eigenvalue.
Scratch corner_scores(Call& call, int block, int ksize, std::optional<double> harris_k);

}  // namespace oclperf::kernels
