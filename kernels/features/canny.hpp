// Launches Canny's edge detector.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

struct CannyThresholds {
  double first;
  double second;
  bool euclidean = false;  ///< of the gradient's length, and not the sum of its two parts
};

/// `source` has the kernel `ridges`, which holds so many byte tiles and has this border.
void find_edges(Call& call, std::string_view source, int tiles_held, int border,
                CannyThresholds thresholds);

}  // namespace oclperf::kernels
