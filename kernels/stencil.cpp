#include "kernels/stencil.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <span>

#include "embedded/linear_filter.hpp"
#include "embedded/morphology.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"
#include "kernels/strips.hpp"
#include "kernels/wide_filter.hpp"

namespace oclperf::kernels {
namespace {

constexpr int most_taps = 31;         // their partial results must stay in registers
constexpr int most_square_taps = 15;  // their weights must fit the 1 KiB of a kernel's arguments

using Weights = std::vector<float>;

struct Stencil {
  KernelSource source;
  const char* name;
  int taps;
  int before;  ///< taps before the centre
  bool separable;
  std::string options;
};

/// As wide a strip as leaves its partial results in registers.
StripWish wish_of(const Stencil& stencil, const cv::UMat& src) {
  const bool bytes = src.depth() == CV_8U;
  const int taps = stencil.taps;
  StripWish wish{.bytes = bytes && taps > 9 ? 4 : 16, .spare_steps = taps - 1};
  if (taps <= (bytes ? 3 : 5)) return wish;
  if (!stencil.separable || taps > 9) {
    wish.long_walk = {.most_rows = 128, .ahead = 1, .unroll = 1};
  } else if (bytes) {
    wish.long_walk = {.most_rows = 128, .ahead = 2, .unroll = 2};
  } else {
    wish.long_walk = {.most_rows = 16, .ahead = 2, .unroll = 4};
  }
  return wish;
}

/// A bit for each weight of a 3x3 window that is zero, as half of a Laplacian's are.
unsigned zeros_of(const Weights& weights) {
  unsigned zeros = 0;
  if (weights.size() > 9) return zeros;
  for (std::size_t i = 0; i < weights.size(); ++i) zeros |= (weights[i] == 0 ? 1U : 0U) << i;
  return zeros;
}

void launch(const Stencil& stencil, const cv::UMat& src, const cv::UMat& dst, int border,
            std::span<const float> params) {
  CV_Assert(dst.size() == src.size() && dst.type() == src.type());
  require(src.channels() <= 4, "our filters take up to four channels");
  const Strips strips = plan_strips(src, dst, border, src.rows, wish_of(stencil, src));
  const bool small = !device_traits().is_cpu && stencil.taps <= (src.depth() == CV_8U ? 3 : 9);
  const int unroll_above = tunable("unroll_above", small ? 1 : 0, {0, 1}) == 1 ? stencil.taps : 1;
  const std::string options =
      fmt::format("{} -DUNROLL_ABOVE={} -DNAME={} -DTAPS={} -DLEFT={} -DRIGHT={} {}",
                  strips.options, unroll_above, stencil.name, stencil.taps, stencil.before,
                  stencil.taps - 1 - stencil.before, stencil.options);
  Kernel(stencil.source, stencil.name, options)(strips.grid, reads(apart_from(dst, src)),
                                                whole_extent(src, border), writes(dst),
                                                std::as_bytes(params));
}

/// `weights` are as linear_filter.cl has them. A `mean` of bytes needs no clamping.
void linear_filter(const cv::UMat& src, const cv::UMat& dst, int taps, bool separable, bool mean,
                   Weights weights, double delta, int border) {
  require(src.depth() == CV_8U || src.depth() == CV_32F, "our linear filters take 8U and 32F");
  require(taps <= (separable ? most_taps : most_square_taps),
          "our filters take a window of up to 31 a side, or 15 if it is not separable");
  const unsigned zeros = zeros_of(weights);
  weights.insert(weights.begin(), static_cast<float>(delta));
  if (!separable && taps >= 8 && src.depth() == CV_8U) {
    return wide_filter(src, dst, taps, weights, border);
  }
  launch({linear_filter_source, separable ? "separable_filter" : "square_filter", taps, taps / 2,
          separable,
          fmt::format("-DSEPARABLE={:d} -DCLAMPS={:d} -DZEROS={}", separable,
                      src.depth() == CV_8U && !mean, zeros)},
         src, dst, border, weights);
}

/// Each list is centred among as many taps as the longer has.
void separable(const cv::UMat& src, const cv::UMat& dst, const Weights& across, const Weights& down,
               bool mean, double delta, int border) {
  const auto taps = std::max(std::ssize(across), std::ssize(down));
  Weights weights(2 * taps);
  std::ranges::copy(across, weights.begin() + (taps - std::ssize(across)) / 2);
  std::ranges::copy(down, weights.begin() + taps + (taps - std::ssize(down)) / 2);
  linear_filter(src, dst, static_cast<int>(taps), true, mean, std::move(weights), delta, border);
}

/// OpenCV blurs a whole image of bytes with weights in 256ths, whose running sums are rounded.
void round_to_256ths(Weights& weights) {
  double sum = 0;
  int taken = 0;
  for (std::size_t i = 0; i < weights.size() / 2; ++i) {
    sum += weights[i];
    const int share = cvRound(256 * sum) - taken;
    taken += share;
    weights[i] = weights[weights.size() - 1 - i] = static_cast<float>(share) / 256;
  }
  weights[weights.size() / 2] = static_cast<float>(256 - 2 * taken) / 256;
}

/// Iterations of a square are one larger square.
void morphology(const cv::UMat& src, const cv::UMat& dst, bool erodes, int ksize, int iterations,
                int border) {
  const int depth = src.depth();
  require(depth == CV_8U || depth == CV_32F || (depth == CV_64F && device_traits().has_doubles),
          "our morphology takes 8U, 32F, and 64F on a device with doubles");
  const int taps = (ksize - 1) * iterations + 1;
  require(taps >= 1 && taps <= most_taps, "our morphology takes a window of up to 31 a side");
  launch({morphology_source, erodes ? "erode" : "dilate", taps, ksize / 2 * iterations, true,
          fmt::format("-DERODE={:d}", erodes)},
         src, dst, border, std::array{0.0F});
}

}  // namespace

void blur(const cv::UMat& src, const cv::UMat& dst, int ksize, int border) {
  require(ksize >= 1, "our blur needs a positive ksize");
  separable(src, dst, Weights(ksize, 1), Weights(ksize, 1.0F / static_cast<float>(ksize * ksize)),
            true, 0, border);
}

void gaussian(const cv::UMat& src, const cv::UMat& dst, int ksize, double sigma, int border) {
  const bool bytes = src.depth() == CV_8U;
  if (ksize <= 0) ksize = cvRound(sigma * (bytes ? 6 : 8) + 1) | 1;
  Weights weights = cv::getGaussianKernel(ksize, std::max(sigma, 0.0), CV_32F);
  if (bytes && !src.isSubmatrix()) round_to_256ths(weights);
  separable(src, dst, weights, weights, true, 0, border);
}

void sobel(const cv::UMat& src, const cv::UMat& dst, cv::Point order, int ksize,
           DerivativeParams params) {
  cv::Mat across;
  cv::Mat down;
  cv::getDerivKernels(across, down, order.x, order.y, ksize, false, CV_32F);
  Weights scaled = down;
  for (float& weight : scaled) weight = static_cast<float>(weight * params.scale);
  separable(src, dst, across, scaled, false, params.delta, params.border);
}

void laplacian(const cv::UMat& src, const cv::UMat& dst, int ksize, DerivativeParams params) {
  cv::Mat_<float> second;
  cv::Mat_<float> smooth;
  cv::getDerivKernels(second, smooth, 2, 0, std::max(ksize, 3), false, CV_32F);
  if (ksize == 1) smooth = cv::Mat(cv::Vec3f(0, 1, 0));
  Weights weights;
  for (int y = 0; y < second.rows; ++y) {
    for (int x = 0; x < second.rows; ++x) {
      weights.push_back(
          static_cast<float>((second(x) * smooth(y) + second(y) * smooth(x)) * params.scale));
    }
  }
  linear_filter(src, dst, second.rows, false, false, std::move(weights), params.delta,
                params.border);
}

void filter2d(const cv::UMat& src, const cv::UMat& dst, const cv::Mat& weights, double delta,
              int border) {
  CV_Assert(weights.type() == CV_32FC1 && weights.rows == weights.cols);
  linear_filter(src, dst, weights.rows, false, false,
                {weights.begin<float>(), weights.end<float>()}, delta, border);
}

void erode(const cv::UMat& src, const cv::UMat& dst, int ksize, int iterations, int border) {
  morphology(src, dst, true, ksize, iterations, border);
}

void dilate(const cv::UMat& src, const cv::UMat& dst, int ksize, int iterations, int border) {
  morphology(src, dst, false, ksize, iterations, border);
}

}  // namespace oclperf::kernels
