// moments.

#include "embedded/moments.hpp"

#include <cstdint>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct MomentOptions {
  ImageOptions image;
  bool ptx;
  bool binary;
  bool ragged;

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("BINARY", binary)("RAGGED", ragged);
  }
};

/// Takes sums by the powers of t to those by the powers of t + `by`.
cv::Matx44d binomials(double by) {
  return {1, 0, 0, 0, by, 1, 0, 0, by * by, 2 * by, 1, 0, by * by * by, 3 * by * by, 3 * by, 1};
}

cv::Moments image_moments(Call& call, bool binary) {
  const cv::UMat& src = call.src;
  require(src.type() == CV_8UC1, "our moments take 8UC1");
  call.identify("Moments");
  const cv::Size group = call.fitted({32, call.tunable("group_y", 4, {1, 2, 4, 8})});
  const cv::Size tile = group * 16;
  const cv::Size tiles(divide_up(src.cols, tile.width), divide_up(src.rows, tile.height));
  const Scratch parts = call.scratch(0, {20 * tiles.width, tiles.height});
  call.launch(
      moments_source, "moments",
      MomentOptions{
          {src, src, cv::BORDER_CONSTANT, group}, call.uses_ptx(), binary, src.cols % 16 != 0},
      {{divide_up(src.cols, 16), divide_up(src.rows, 16)}, group}, reads(src), parts);

  const auto sums = read_back<std::uint64_t>(parts.buffer, std::size_t{10} * tiles.area());
  auto next = sums.begin();
  cv::Matx44d m;
  for (int y = 0; y < src.rows; y += tile.height) {
    cv::Matx44d row;
    for (int x = 0; x < src.cols; x += tile.width) {
      cv::Matx44d own;
      for (int p = 0; p < 4; ++p) {
        for (int q = 0; p + q < 4; ++q) own(p, q) = static_cast<double>(*next++);
      }
      row += binomials(x) * own;
    }
    m += row * binomials(y).t();
  }
  return {m(0, 0), m(1, 0), m(0, 1), m(2, 0), m(1, 1), m(0, 2), m(3, 0), m(2, 1), m(1, 2), m(0, 3)};
}

}  // namespace

cv::Moments moments(cv::InputArray array, bool binaryImage) {
  cv::Moments found;
  dispatch(
      array, [&](Call& call) { found = image_moments(call, binaryImage); },
      [&](cv::InputArray from) { found = cv::moments(from, binaryImage); });
  return found;
}

}  // namespace oclperf::kernels
