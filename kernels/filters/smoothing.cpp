// blur, GaussianBlur and filter2D.

#include "kernels/filters/box.hpp"
#include "kernels/filters/grey_gaussian.hpp"
#include "kernels/filters/linear_filter.hpp"
#include "kernels/filters/stencil.hpp"

namespace oclperf::kernels {
namespace {

/// OpenCV blurs a whole image of bytes with weights in 256ths, whose running sums are rounded.
void round_to_256ths(cv::Mat_<float> weights) {
  double sum = 0;
  int taken = 0;
  for (int i = 0; i < weights.rows / 2; ++i) {
    sum += weights(i);
    const int share = cvRound(256 * sum) - taken;
    taken += share;
    weights(i) = weights(weights.rows - 1 - i) = static_cast<float>(share) / 256;
  }
  weights(weights.rows / 2) = static_cast<float>(256 - 2 * taken) / 256;
}

/// Without a size, OpenCV takes three sigmas each way for bytes, and four for the rest.
cv::Mat gaussian_weights(int taps, double sigma, bool bytes, bool in_256ths) {
  if (taps <= 0 && sigma > 0 && sigma < most_taps) taps = cvRound(sigma * (bytes ? 6 : 8) + 1) | 1;
  require(taps > 0 && taps % 2 == 1 && taps <= most_taps,
          "our Gaussian takes an odd window of up to 31 a side");
  cv::Mat weights = cv::getGaussianKernel(taps, std::max(sigma, 0.0), CV_32F);
  if (in_256ths) round_to_256ths(weights);
  return weights;
}

}  // namespace

void blur(cv::InputArray src, cv::OutputArray dst, cv::Size ksize, cv::Point anchor,
          int borderType) {
  const auto native = [&](Call& call) {
    require(borderType != (cv::BORDER_CONSTANT | cv::BORDER_ISOLATED) ||
                std::min(call.src.cols, call.src.rows) > 1,
            "OpenCV leaves an isolated constant border out of the mean of a single row or column");
    const int side = std::max(ksize.width, ksize.height);
    const bool centred = anchor == cv::Point(-1, -1) || anchor == cv::Point(side / 2, side / 2);
    const bool boxed = call.src.depth() == CV_8U && call.src.channels() <= 4 &&
                       ksize.width == ksize.height && centred && side > 3 && side <= most_box_taps;
    require(boxed || (!ksize.empty() && side <= most_taps),
            "our blur takes a window of 1 to 31 a side, or on 8U a centred square of 63");
    call.identify("Blur", {{"ksize", side}});
    if (boxed && (side > most_taps || !is_tuned_as_stencil(call)))
      return box_blur(call, side, borderType);
    std::array<float, most_taps> ones{};
    std::array<float, most_taps> shares{};
    ones.fill(1);
    shares.fill(1.0F / static_cast<float>(ksize.area()));
    filter_separably(call, {ksize.width, 1, CV_32F, ones.data()},
                     {ksize.height, 1, CV_32F, shares.data()},
                     {.anchor = anchor, .border = borderType, .is_mean = true});
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { cv::blur(from, dst, ksize, anchor, borderType); });
}

void GaussianBlur(cv::InputArray src, cv::OutputArray dst, cv::Size ksize, double sigmaX,
                  double sigmaY, int borderType) {
  const auto native = [&](Call& call) {
    const bool bytes = call.src.depth() == CV_8U;
    const bool in_256ths =
        bytes && (!call.src.isSubmatrix() || (borderType & cv::BORDER_ISOLATED) != 0);
    const cv::Mat across = gaussian_weights(ksize.width, sigmaX, bytes, in_256ths);
    const bool alike = ksize.width == ksize.height && (sigmaY <= 0 || sigmaY == sigmaX);
    const cv::Mat down =
        alike ? across
              : gaussian_weights(ksize.height, sigmaY > 0 ? sigmaY : sigmaX, bytes, in_256ths);
    call.identify("GaussianBlur", {{"ksize", std::max(across.rows, down.rows)}});
    if (in_256ths && alike && call.src.channels() == 1 && across.rows > 3 && across.rows <= 15 &&
        across.at<float>(across.rows / 2) < 1 && !is_tuned_as_stencil(call))
      return grey_gaussian(call, across, borderType);
    filter_separably(call, across, down, {.border = borderType, .is_mean = true});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::GaussianBlur(from, dst, ksize, sigmaX, sigmaY, borderType);
  });
}

void filter2D(cv::InputArray src, cv::OutputArray dst, int ddepth, cv::InputArray kernel,
              cv::Point anchor, double delta, int borderType) {
  const auto native = [&](Call& call) {
    require(!kernel.empty() && kernel.dims() <= 2 && kernel.channels() == 1,
            "the weights are no matrix of one channel");
    cv::Mat weights;
    kernel.getMat().convertTo(weights, CV_32F);
    call.identify("filter2D", {{"ksize", std::max(weights.cols, weights.rows)}});
    filter_by_matrix(call, weights, {ddepth, anchor, delta, borderType});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::filter2D(from, dst, ddepth, kernel, anchor, delta, borderType);
  });
}

}  // namespace oclperf::kernels
