#include "cases/cpu/mean_shift.hpp"

#include <cstring>
#include <opencv2/core.hpp>
#include <optional>

#include "cases/cpu/vectorised.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::cpu_kernels {
namespace {

constexpr int lanes = 8;
using Lanes = int __attribute__((vector_size(lanes * sizeof(int))));

struct Mode {
  cv::Point at;
  cv::Vec3i colour;
};

/// The mean of the pixels of `window` within range of `colour`; none if there are none. It reads
/// whole vectors and masks the surplus, so the image must be at least one vector wide.
VECTORISED std::optional<Mode> mean_of(const cv::Mat& src, cv::Rect window, cv::Vec3i colour,
                                       int range_squared) {
  Lanes count{}, xs{}, ys{}, blues{}, greens{}, reds{};
  for (int left = window.x; left < window.br().x; left += lanes) {
    const int from = std::min(left, src.cols - lanes);
    const Lanes x = Lanes{0, 1, 2, 3, 4, 5, 6, 7} + (from - window.x);
    const Lanes wanted = (x >= left - window.x) & (x < window.width);
    for (int y = 0; y < window.height; ++y) {
      Lanes pixels;
      std::memcpy(&pixels, src.ptr(window.y + y, from), sizeof pixels);
      const Lanes blue = pixels & 255, green = pixels >> 8 & 255, red = pixels >> 16 & 255;
      const Lanes b = blue - colour[0], g = green - colour[1], r = red - colour[2];
      const Lanes in = wanted & (b * b + g * g + r * r <= range_squared);  // -1 or 0
      count -= in;
      xs += in & x;
      ys += in & y;
      blues += in & blue;
      greens += in & green;
      reds += in & red;
    }
  }
  const auto sum = [](const Lanes& v) {
    return v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7];
  };
  const int n = sum(count);
  if (n == 0) return std::nullopt;
  return Mode{window.tl() + cv::Point(sum(xs) / n, sum(ys) / n),
              {sum(blues) / n, sum(greens) / n, sum(reds) / n}};
}

Mode follow(const cv::Mat& src, cv::Size size, Mode mode, const kernels::MeanShiftParams& params) {
  const cv::Point reach(params.sp, params.sp);
  for (int step = 0; step < params.steps; ++step) {
    const cv::Rect window(mode.at - reach, mode.at + reach + cv::Point(1, 1));
    const auto next = mean_of(src, window & cv::Rect({}, size), mode.colour, params.sr * params.sr);
    if (!next) break;
    const int moved = std::abs(next->at.x - mode.at.x) + std::abs(next->at.y - mode.at.y);
    const cv::Vec3i change = next->colour - mode.colour;
    mode = *next;
    if (moved == 0 || moved + change.dot(change) <= 1) break;
  }
  return mode;
}

}  // namespace

void mean_shift(const cv::Mat& src, cv::Mat dst, cv::Mat ends,
                const kernels::MeanShiftParams& params) {
  if (const char* refusal = params.refusal(src.size(), src.type(), !ends.empty()))
    throw Unsupported(refusal);
  cv::Mat wide = src;
  if (src.cols < lanes) cv::hconcat(src, cv::Mat::zeros(src.rows, lanes, src.type()), wide);
  cv::parallel_for_(cv::Range(0, src.rows), [&](const cv::Range& rows) {
    for (int y = rows.start; y < rows.end; ++y) {
      for (int x = 0; x < src.cols; ++x) {
        const auto& own = src.at<cv::Vec4b>(y, x);
        const auto [at, colour] =
            follow(wide, src.size(), {{x, y}, {own[0], own[1], own[2]}}, params);
        dst.at<cv::Vec4b>(y, x) = cv::Vec4i(colour[0], colour[1], colour[2], own[3]);
        if (!ends.empty()) ends.at<cv::Vec2s>(y, x) = cv::Vec2i(at.x, at.y);
      }
    }
  });
}

}  // namespace oclperf::cpu_kernels
