// goodFeaturesToTrack. The device ranks the corners coarsely, so that the host fetches and sorts
// only about as many as it keeps.

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "embedded/peaks.hpp"
#include "kernels/features/corners.hpp"

namespace oclperf::kernels {
namespace {

constexpr int peak_bins = Counters::count - 2;

struct PeakOptions {
  ImageOptions image;
  bool masked;

  void define(Macros& macros) const {
    image.define(macros);
    macros("MASKED", masked)("BINS", peak_bins);
  }
};

/// Keeps each point that is offered, unless an earlier one is too near.
class SpacedPoints {
 public:
  explicit SpacedPoints(double distance)
      : distance_(distance), cell_(cvCeil(std::clamp(distance, 1.0, 1e9))) {}

  void offer(cv::Point point) {
    if (distance_ > 1) {
      const cv::Point cell(point.x / cell_, point.y / cell_);
      for (int i = 0; i < 9; ++i) {
        const auto [first, last] =
            by_cell_.equal_range(key(cell + cv::Point(i % 3 - 1, i / 3 - 1)));
        const auto is_near = [&](const auto& kept) {
          return (kept.second - point).ddot(kept.second - point) < distance_ * distance_;
        };
        if (std::any_of(first, last, is_near)) return;
      }
      by_cell_.emplace(key(cell), point);
    }
    points.emplace_back(point);
  }

  std::vector<cv::Point2f> points;

 private:
  static std::int64_t key(cv::Point cell) { return cell.y * (std::int64_t{1} << 32) + cell.x; }

  double distance_;
  int cell_;
  std::unordered_multimap<std::int64_t, cv::Point> by_cell_;
};

std::vector<cv::Point2f> strongest_peaks(Call& call, const Scratch& scores, const cv::UMat& mask,
                                         std::size_t most, float quality, double distance) {
  const cv::Size group = call.fitted({128, 1});
  const Grid grid{{scores.size.width, divide_up(scores.size.height, 16)}, group};
  const PeakOptions options{{call.src, call.src, cv::BORDER_CONSTANT, group}, !mask.empty()};
  const ImageArg selected = reads(mask.empty() ? call.src : mask);
  const Counters counters = call.counters();
  call.launch(peaks_source, "best_score", options, grid, scores, selected, counters);
  Counters::swap();
  const auto find = [&](cv::Range bins, int count, int earlier) {
    const Scratch list = call.scratch(1, {2, count});
    call.launch(peaks_source, "find_peaks", options, grid, scores, selected, counters, list,
                quality, bins, earlier);
    return list.buffer;
  };
  find({0, 0}, 1, 0);
  const auto counts = read_back<int>(counters.buffer, peak_bins);

  SpacedPoints kept(distance);
  int listed = 0;
  for (int bin = 0; bin < peak_bins && kept.points.size() < most;) {
    const int first = bin;
    int count = 0;
    const std::size_t wanted = 2 * std::max<std::size_t>(most, listed);
    while (bin < peak_bins && static_cast<std::size_t>(count) < wanted) count += counts[bin++];
    if (count == 0) break;
    // By score, and then by pixel, from the last: OpenCV's order.
    auto peaks = read_back<std::array<int, 2>>(find({first, bin}, count, listed), count);
    std::sort(peaks.begin(), peaks.end(), std::greater<>());
    for (const auto& [score, pixel] : peaks) {
      if (kept.points.size() < most) kept.offer({pixel % call.src.cols, pixel / call.src.cols});
    }
    listed += count;
  }
  return std::move(kept.points);
}

}  // namespace

void goodFeaturesToTrack(cv::InputArray image, cv::OutputArray corners, int maxCorners,
                         double qualityLevel, double minDistance, cv::InputArray mask,
                         int blockSize, bool useHarrisDetector, double k) {
  const auto native = [&](Call& call) {
    require(maxCorners >= 0 && qualityLevel > 0 && qualityLevel <= 1 && minDistance >= 0 &&
                (mask.empty() || (mask.type() == CV_8UC1 && mask.sameSize(call.src))),
            "the number, quality, distance or mask of the corners is out of range");
    require(call.src.total() <= INT_MAX / 8, "our corner finder takes 2^28 pixels at most");
    call.identify("GoodFeaturesToTrack");
    const Scratch scores =
        corner_scores(call, blockSize, 3, useHarrisDetector ? std::optional(k) : std::nullopt);
    const auto points =
        strongest_peaks(call, scores, mask.getUMat(), maxCorners > 0 ? maxCorners : INT_MAX,
                        static_cast<float>(qualityLevel), minDistance);
    if (points.empty()) return corners.release();
    cv::Mat(points).convertTo(corners, corners.fixedType() ? corners.type() : CV_32F);
  };
  dispatch(image, native, [&](cv::InputArray from) {
    cv::goodFeaturesToTrack(from, corners, maxCorners, qualityLevel, minDistance, mask, blockSize,
                            useHarrisDetector, k);
  });
}

}  // namespace oclperf::kernels
