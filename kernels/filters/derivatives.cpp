// Sobel, Scharr and Laplacian.

#include "kernels/filters/linear_filter.hpp"

namespace oclperf::kernels {
namespace {

/// A `ksize` of cv::FILTER_SCHARR gives Scharr's weights.
void differentiate(Call& call, cv::Point order, int ksize, double scale,
                   const LinearFilter& filter) {
  // Beyond this, single precision no longer gives a byte.
  require(ksize <= 19 || call.src.depth() != CV_8U, "on bytes our Sobel takes a ksize of up to 19");
  cv::Mat across;
  cv::Mat down;
  cv::getDerivKernels(across, down, order.x, order.y, ksize, false, CV_32F);
  for (float& weight : cv::Mat_<float>(down)) weight = static_cast<float>(weight * scale);
  filter_separably(call, across, down, filter);
}

}  // namespace

void Sobel(cv::InputArray src, cv::OutputArray dst, int ddepth, int dx, int dy, int ksize,
           double scale, double delta, int borderType) {
  const auto native = [&](Call& call) {
    call.identify("Sobel", {{"ksize", ksize}});
    differentiate(call, {dx, dy}, ksize, scale,
                  {.depth = ddepth, .delta = delta, .border = borderType});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::Sobel(from, dst, ddepth, dx, dy, ksize, scale, delta, borderType);
  });
}

void Scharr(cv::InputArray src, cv::OutputArray dst, int ddepth, int dx, int dy, double scale,
            double delta, int borderType) {
  const auto native = [&](Call& call) {
    call.identify("Scharr");
    differentiate(call, {dx, dy}, cv::FILTER_SCHARR, scale,
                  {.depth = ddepth, .delta = delta, .border = borderType});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::Scharr(from, dst, ddepth, dx, dy, scale, delta, borderType);
  });
}

void Laplacian(cv::InputArray src, cv::OutputArray dst, int ddepth, int ksize, double scale,
               double delta, int borderType) {
  const auto native = [&](Call& call) {
    require(ksize > 0 && ksize % 2 == 1, "our Laplacian takes an odd ksize");
    require(ksize <= 11 || call.src.depth() != CV_8U,
            "on bytes our Laplacian takes a ksize of up to 11");
    call.identify("Laplacian", {{"ksize", ksize}});
    cv::Mat_<float> second;
    cv::Mat_<float> smooth;
    cv::getDerivKernels(second, smooth, 2, 0, std::max(ksize, 3), false, CV_32F);
    if (ksize == 1) smooth = cv::Mat(cv::Vec3f(0, 1, 0));
    cv::Mat_<float> weights(second.rows, second.rows);
    for (int y = 0; y < weights.rows; ++y) {
      for (int x = 0; x < weights.cols; ++x)
        weights(y, x) = static_cast<float>((second(x) * smooth(y) + second(y) * smooth(x)) * scale);
    }
    filter_by_matrix(call, weights, {.depth = ddepth, .delta = delta, .border = borderType});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::Laplacian(from, dst, ddepth, ksize, scale, delta, borderType);
  });
}

}  // namespace oclperf::kernels
