// Weighted sums over a window, for 8U and 32F with up to four channels.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

struct LinearFilter {
  int depth = -1;  ///< of the output; negative for the source's
  cv::Point anchor{-1, -1};
  double delta = 0;
  int border = cv::BORDER_DEFAULT;
  bool is_mean = false;  ///< so that bytes need no clamping
};

/// Each list of weights is a row or a column of floats.
void filter_separably(Call& call, const cv::Mat& across, const cv::Mat& down,
                      const LinearFilter& filter);

void filter_by_matrix(Call& call, const cv::Mat_<float>& weights, const LinearFilter& filter);

}  // namespace oclperf::kernels
