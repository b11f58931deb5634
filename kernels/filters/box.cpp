// Also adaptiveThreshold, which is a box filter with another last step.

#include "kernels/filters/box.hpp"

#include <algorithm>
#include <optional>

#include "embedded/box.hpp"
#include "kernels/common/byte_tiles.hpp"

namespace oclperf::kernels {
namespace {

struct BoxOptions {
  ByteTileOptions tile;
  int taps;
  bool thresholds;

  [[nodiscard]] const char* name() const { return thresholds ? "adaptive_threshold" : "box_mean"; }

  void define(Macros& macros) const {
    tile.define(macros);
    macros("NAME", name())("TAPS", taps)("THRESHOLD", thresholds);
  }
};

/// As box.cl takes them.
struct BoxThreshold {
  int limit = 0;
  int passed = 0;
  int failed = 0;
};

void launch_box(Call& call, int taps, int border, std::optional<BoxThreshold> threshold) {
  const cv::UMat dst = call.output(call.src.size(), call.src.type());
  // A work-item sums a whole window for each channel, so colour takes longer runs.
  const ByteTiles tiles =
      plan_byte_tiles(call, dst, border,
                      {.radius = taps / 2, .words = dst.channels() > 2 ? 4 : 2, .most_rows = 16});
  const BoxOptions options{tiles.options, taps, threshold.has_value()};
  const auto [limit, passed, failed] = threshold.value_or(BoxThreshold{});
  call.launch(box_source, options.name(), options, tiles.grid, reads(call.src),
              whole_extent(call.src, border), writes(dst), limit, passed, failed);
}

}  // namespace

void box_blur(Call& call, int taps, int border) {
  require_filter_border(border);
  launch_box(call, taps, border, {});
}

void adaptiveThreshold(cv::InputArray src, cv::OutputArray dst, double maxValue, int adaptiveMethod,
                       int thresholdType, int blockSize, double C) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1 && adaptiveMethod == cv::ADAPTIVE_THRESH_MEAN_C,
            "our adaptive threshold takes 8UC1, and the mean");
    require(blockSize % 2 == 1 && blockSize > 1 && blockSize <= most_box_taps,
            "our adaptive threshold takes an odd blockSize of 3 to 63");
    const bool inverts = thresholdType == cv::THRESH_BINARY_INV;
    require((inverts || thresholdType == cv::THRESH_BINARY) && std::abs(C) < 1e9,
            "the threshold's type or constant is out of range");
    call.identify("AdaptiveThreshold", {{"blockSize", blockSize}});
    // A pixel passes if the rounded mean is below it plus this.
    const int offset = std::clamp(inverts ? cvFloor(C) : cvCeil(C), -256, 256);
    const int area = blockSize * blockSize;
    const int level = cv::saturate_cast<uchar>(maxValue);
    launch_box(call, blockSize, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED,
               {{offset * area - (area + 1) / 2, inverts ? 0 : level, inverts ? level : 0}});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::adaptiveThreshold(from, dst, maxValue, adaptiveMethod, thresholdType, blockSize, C);
  });
}

}  // namespace oclperf::kernels
