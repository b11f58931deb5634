// What the filter cases offer a manifest: the input with its border, and the filter's weights.
#pragma once

#include <oclperf/perftest.hpp>

namespace oclperf {
inline namespace catalogue {

/// `padded`: the first input, with all that a square window of this side reads beyond it.
inline void offer_padded(Test& test, int side, int border) {
  const int before = std::max(side, 1) / 2;
  const int after = std::max(side, 1) - 1 - before;
  test.offer(
      "padded",
      [=](cv::Mat& image, const Source& source) {
        cv::copyMakeBorder(source.earlier[Image{0}], image, before, after, before, after, border);
      },
      test.shape().with_size(test.size() + cv::Size(before + after, before + after)));
}

/// `kernel` has the taps of a filter that is the same along both axes, and `kernel_2d` their
/// products.
inline void offer_taps(Test& test, const std::function<cv::Mat()>& taps) {
  test.offer_param("kernel", taps);
  test.offer_param("kernel_2d", [=] { return cv::Mat(taps() * taps().t()); });
}

/// The weights of a derivative of this order, in a square of at least 3x3. -1 is Scharr's ksize.
inline cv::Mat derivative_weights(cv::Point order, int ksize) {
  cv::Mat across;
  cv::Mat down;
  cv::getDerivKernels(across, down, order.x, order.y, ksize);
  cv::Mat weights = down * across.t();
  const int rows = (std::max(ksize, 3) - weights.rows) / 2;
  const int cols = (std::max(ksize, 3) - weights.cols) / 2;
  cv::copyMakeBorder(weights, weights, rows, rows, cols, cols, cv::BORDER_CONSTANT);
  return weights;
}

}  // namespace catalogue
}  // namespace oclperf
