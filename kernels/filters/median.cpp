// medianBlur.

#include "embedded/median.hpp"

#include "kernels/common/byte_tiles.hpp"

namespace oclperf::kernels {

void medianBlur(cv::InputArray src, cv::OutputArray dst, int ksize) {
  const auto native = [&](Call& call) {
    require(call.src.depth() == CV_8U && call.src.channels() <= 4 && (ksize == 3 || ksize == 5),
            "our median takes 8U with up to four channels, and a ksize of 3 or 5");
    call.identify("MedianBlur", {{"ksize", ksize}});
    const cv::UMat out = call.output(call.src.size(), call.src.type());
    const ByteTiles tiles = plan_byte_tiles(call, out, cv::BORDER_REPLICATE,
                                            {.radius = ksize / 2, .words = ksize == 3 ? 2 : 1});
    call.launch(median_source, "median", tiles.options, tiles.grid, reads(call.src), writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) { cv::medianBlur(from, dst, ksize); });
}

}  // namespace oclperf::kernels
