#include "kernels/filters/grey_gaussian.hpp"

#include <bit>

#include "embedded/grey_gaussian.hpp"
#include "kernels/common/byte_tiles.hpp"

namespace oclperf::kernels {

void grey_gaussian(Call& call, const cv::Mat_<float>& weights, int border) {
  require_filter_border(border);
  const int taps = weights.rows;
  const int tap_words = (taps + 6) / 4;
  std::vector<std::uint32_t> params(std::size_t{4} * tap_words);
  for (int i = 0; i < taps; ++i) {
    const std::uint32_t share = cvRound(256 * weights(i));
    for (int start = 0; start < 4; ++start)
      params[start * tap_words + (start + i) / 4] |= share << (start + i) % 4 * 8;
    params.push_back(std::bit_cast<std::uint32_t>(weights(i) / 256));
  }
  const cv::UMat dst = call.output(call.src.size(), CV_8UC1);
  const ByteTiles tiles = plan_byte_tiles(call, dst, border, {.radius = taps / 2});
  call.launch(grey_gaussian_source, "grey_gaussian", tiles.options, tiles.grid, reads(call.src),
              writes(dst), std::as_bytes(std::span<const std::uint32_t>(params)));
}

}  // namespace oclperf::kernels
