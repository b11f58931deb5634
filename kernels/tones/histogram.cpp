// calcHist, equalizeHist, and threshold by Otsu's method.

#include "embedded/histogram.hpp"

#include <algorithm>
#include <cfloat>

#include "kernels/tones/tallies.hpp"

namespace oclperf::kernels {
namespace {

struct HistogramOptions {
  ImageOptions image;
  int copies;
  int batch;  ///< pieces that a work-item loads at once
  bool ragged;

  void define(Macros& macros) const {
    image.define(macros);
    macros("COPIES", copies)("BATCH", batch)("RAGGED", ragged);
  }
};

/// The launches of a call. Constructing it enqueues the first, which counts.
class Histogram {
 public:
  Histogram(Call& call, const cv::UMat& dst) : Histogram(call, dst, TallyOptions(call)) {}

  template <class... Args>
  void then(const char* name, const Args&... args) {
    call_.launch(histogram_source, name, options_, grid, args...);
  }

  Counters counters;
  Grid grid;

 private:
  Histogram(Call& call, const cv::UMat& dst, const TallyOptions& tallies)
      : counters(call.counters()),
        call_(call),
        options_{{call.src, dst, cv::BORDER_CONSTANT, tallies.group},
                 tallies.copies,
                 call.tunable("batch", call.limits.is_cpu || call.src.total() < 4'000'000 ? 1 : 2,
                              {1, 2, 4}),
                 call.src.cols % 16 != 0} {
    const int wanted = call.limits.compute_units * call.tunable("groups_a_unit", 1, {1, 2, 3});
    const int pieces = divide_up(call.src.cols, 16) * call.src.rows;
    const int groups = std::min(wanted, divide_up(pieces, options_.batch * tallies.group.width));
    grid = {{groups * tallies.group.width, 1}, tallies.group};
    then("count_levels", reads(call.src), counters);
    Counters::swap();
  }

  Call& call_;
  HistogramOptions options_;
};

/// The level that parts the histogram with the largest variance between the two classes. Rounding
/// decides between levels that tie, so the doubles are combined in the order that OpenCV's are.
int otsu_level(const std::vector<int>& counts, double pixels) {
  const double each = 1 / pixels;
  double sum = 0;
  for (int level = 0; level < 256; ++level) sum += level * static_cast<double>(counts[level]);
  const double mean = sum * each;

  struct {
    double share = 0;
    double mean = 0;
  } dark;
  std::pair<double, int> best;
  for (int level = 0; level < 256; ++level) {
    const double share = counts[level] * each;
    dark.mean *= dark.share;
    dark.share += share;
    const double bright_share = 1 - dark.share;
    const auto [least, most] = std::minmax(dark.share, bright_share);
    if (least < FLT_EPSILON || most > 1.0 - FLT_EPSILON) continue;
    dark.mean = (dark.mean + level * share) / dark.share;
    const double gap = dark.mean - (mean - dark.share * dark.mean) / bright_share;
    if (const double variance = dark.share * bright_share * gap * gap; variance > best.first)
      best = {variance, level};
  }
  return best.second;
}

}  // namespace

void calcHist(cv::InputArrayOfArrays images, const std::vector<int>& channels, cv::InputArray mask,
              cv::OutputArray hist, const std::vector<int>& histSize,
              const std::vector<float>& ranges, bool accumulate) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1 && channels == std::vector{0} && mask.empty() &&
                histSize == std::vector{256} && ranges == std::vector{0.0F, 256.0F} && !accumulate,
            "our histogram has 256 bins for 0 to 256, of all of one image of 8UC1");
    call.identify("CalcHist");
    const cv::UMat out = call.output({1, 256}, CV_32FC1);
    Histogram histogram(call, out);
    histogram.grid.items = histogram.grid.group;
    histogram.then("write_counts", histogram.counters, writes(out));
  };
  const bool one = images.isUMatVector() && images.total() == 1;
  const cv::UMat image = one ? images.getUMat(0) : cv::UMat();
  dispatch(image, hist, native, [&](cv::InputArray) {
    cv::calcHist(images, channels, mask, hist, histSize, ranges, accumulate);
  });
}

void equalizeHist(cv::InputArray src, cv::OutputArray dst) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1, "our equalisation takes 8UC1");
    call.identify("equalizeHist");
    const cv::UMat out = call.output(call.src.size(), CV_8UC1);
    Histogram histogram(call, out);
    histogram.then("equalize_apply", reads(call.src), histogram.counters, writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) { cv::equalizeHist(from, dst); });
}

double threshold(cv::InputArray src, cv::OutputArray dst, double thresh, double maxval, int type) {
  const auto native = [&](Call& call) {
    const int mode = type ^ cv::THRESH_OTSU;
    require(call.src.type() == CV_8UC1 && mode >= 0 && mode <= cv::THRESH_TOZERO_INV,
            "our threshold takes 8UC1, with THRESH_OTSU");
    call.identify("threshold", {{"mode", "otsu"}});
    const cv::UMat out = call.output(call.src.size(), CV_8UC1);
    Histogram histogram(call, out);
    const int level = otsu_level(read_back<int>(histogram.counters.buffer, 256),
                                 static_cast<double>(out.total()));
    const int most = cv::saturate_cast<uchar>(maxval);
    const std::array<std::pair<int, int>, 5> by_mode{
        {{0, most}, {most, 0}, {-1, level}, {0, -1}, {-1, 0}}};
    const auto [below, above] = by_mode.at(mode);
    histogram.then("threshold_apply", reads(call.src), writes(out), level, below, above);
    thresh = level;
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { thresh = cv::threshold(from, dst, thresh, maxval, type); });
  return thresh;
}

}  // namespace oclperf::kernels
