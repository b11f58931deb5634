// cornerHarris and cornerMinEigenVal.

#include "kernels/features/corners.hpp"

#include <array>
#include <numeric>

#include "embedded/corners.hpp"
#include "kernels/common/strips.hpp"

namespace oclperf::kernels {
namespace {

struct CornerOptions {
  StripOptions strip;
  const char* name;
  bool harris;
  int taps;  ///< of the derivatives
  int block;

  void define(Macros& macros) const {
    strip.define(macros);
    macros("NAME", name)("HARRIS", harris)("TAPS", taps)("BLOCK", block);
  }
};

/// As corners.cl declares Params. The weights carry OpenCV's scale. It takes Scharr's weights for
/// any `ksize` under 1, and halves them only for a negative one.
std::array<float, 3> corner_params(int block, int ksize, double harris_k, bool bytes) {
  const cv::Vec2d smooth = ksize <= 0   ? cv::Vec2d(3, 10)
                           : ksize == 1 ? cv::Vec2d(0, 1)
                                        : cv::Vec2d(1, 2);
  const double gain = ksize > 0 ? 1 << (ksize - 1) : ksize == 0 ? 4 : 8;
  const cv::Vec2f scaled = smooth / (gain * block * (bytes ? 255 : 1));
  return {static_cast<float>(harris_k), scaled[0], scaled[1]};
}

/// `output` makes the output once the arguments are taken, and gives it with its rows' alignment.
template <class Output>
void launch_corners(Call& call, int block, int ksize, std::optional<double> harris_k, int border,
                    const Output& output) {
  require(call.src.type() == CV_8UC1 || call.src.type() == CV_32FC1,
          "our corner measures take 8UC1 and 32FC1");
  require(block >= 1 && block <= 9 && ksize <= 15 && (ksize <= 0 || ksize % 2 == 1),
          "our corner measures take a blockSize of up to 9, and an odd ksize of up to 15");
  require_filter_border(border);
  const std::size_t local_bytes = call.limits.local_memory_bytes;
  const bool roomy = local_bytes >= 32 << 10 && call.limits.largest_group >= 128;
  const bool fine = roomy && call.load() != Load::large;
  const int usual_width = fine ? 16 : roomy ? 32 : std::min(16, call.limits.largest_group / 4);
  const cv::Size group(
      call.tunable("group_x", usual_width, {16, 32}),
      call.tunable("group_y", fine && !call.is_tuned({"group_x", "rows"}) ? 8 : 4, {2, 4, 8}));
  const int usual_rows = fine && group == cv::Size(16, 8) ? call.by_load(4, 6, 6)
                         : local_bytes >= 36 << 10        ? 9
                                                          : 8;
  const int rows = call.tunable("rows", usual_rows, {4, 6, 7, 8, 9, 10, 12, 16});
  const cv::Size tile(group.width * 4, group.height * rows);
  require(tile.width > 8 && tile.height >= block && 2 * sizeof(float) * tile.area() <= local_bytes,
          "the tile does not fit the device's local memory");

  const auto [dst, alignment] = output();
  const cv::Size size = call.src.size();
  ImageOptions image(call.src, call.src, border, group);
  image.dst_alignment = alignment;
  const CornerOptions options{.strip = {.image = image,
                                        .ptx = call.uses_ptx(),
                                        .pixels = 4,
                                        .rows = rows,
                                        .prefetch_rows = call.limits.is_cpu ? 1 : 2,
                                        .unroll = call.limits.is_cpu ? 1 : 64,
                                        .source = size},
                              .name = harris_k ? "corner_harris" : "corner_min_eigenvalue",
                              .harris = harris_k.has_value(),
                              .taps = std::max(ksize, 3),
                              .block = block};
  const Grid grid{{divide_up(size.width, tile.width - 8) * group.width,
                   divide_up(size.height, tile.height - (block - 1)) * group.height},
                  group};
  call.launch(corners_source, options.name, options, grid, reads(call.src),
              whole_extent(call.src, border), dst,
              corner_params(block, ksize, harris_k.value_or(0), call.src.depth() == CV_8U));
}

void measure_corners(Call& call, int block, int ksize, std::optional<double> harris_k, int border) {
  call.identify(harris_k ? "cornerHarris" : "cornerMinEigenVal",
                {{"blockSize", block}, {"ksize", ksize}});
  cv::UMat dst;
  launch_corners(call, block, ksize, harris_k, border, [&] {
    dst = call.output(call.src.size(), CV_32FC1);
    return std::pair(writes(dst), row_alignment(dst));
  });
}

}  // namespace

Scratch corner_scores(Call& call, int block, int ksize, std::optional<double> harris_k) {
  const Scratch scores = call.scratch(0, call.src.size());
  launch_corners(call, block, ksize, harris_k, cv::BORDER_DEFAULT,
                 [&] { return std::pair(scores, 4 * std::gcd(call.src.cols, 4)); });
  return scores;
}

void cornerHarris(cv::InputArray src, cv::OutputArray dst, int blockSize, int ksize, double k,
                  int borderType) {
  dispatch(
      src, dst, [&](Call& call) { measure_corners(call, blockSize, ksize, k, borderType); },
      [&](cv::InputArray from) { cv::cornerHarris(from, dst, blockSize, ksize, k, borderType); });
}

void cornerMinEigenVal(cv::InputArray src, cv::OutputArray dst, int blockSize, int ksize,
                       int borderType) {
  dispatch(
      src, dst, [&](Call& call) { measure_corners(call, blockSize, ksize, {}, borderType); },
      [&](cv::InputArray from) { cv::cornerMinEigenVal(from, dst, blockSize, ksize, borderType); });
}

}  // namespace oclperf::kernels
