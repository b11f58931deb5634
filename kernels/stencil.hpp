// Filters over a square window, with the meaning of OpenCV's functions of the same names. They take
// 8U and 32F with one to four channels, and morphology also 64F. `dst` is like `src`.
#pragma once

#include <opencv2/core/mat.hpp>

namespace oclperf::kernels {

/// What is done with a derivative, and at the edge.
struct DerivativeParams {
  double scale = 1;
  double delta = 0;
  int border = cv::BORDER_DEFAULT;
};

void blur(const cv::UMat& src, const cv::UMat& dst, int ksize, int border);
void gaussian(const cv::UMat& src, const cv::UMat& dst, int ksize, double sigma, int border);

/// A `ksize` of cv::FILTER_SCHARR gives Scharr's weights.
void sobel(const cv::UMat& src, const cv::UMat& dst, cv::Point order, int ksize,
           DerivativeParams params);
void laplacian(const cv::UMat& src, const cv::UMat& dst, int ksize, DerivativeParams params);

/// `weights` is a square of floats.
void filter2d(const cv::UMat& src, const cv::UMat& dst, const cv::Mat& weights, double delta,
              int border);

void erode(const cv::UMat& src, const cv::UMat& dst, int ksize, int iterations, int border);
void dilate(const cv::UMat& src, const cv::UMat& dst, int ksize, int iterations, int border);

}  // namespace oclperf::kernels
