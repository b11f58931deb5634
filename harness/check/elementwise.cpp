#include "harness/check/elementwise.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstring>
#include <opencv2/core.hpp>

namespace oclperf {
namespace {

using Measure = Elementwise::Measure;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The differences in some rows of an image.
struct Tally {
  std::size_t elements = 0;  ///< beyond the tolerance
  std::size_t pixels = 0;    ///< with such an element
  cv::Rect region;           ///< that holds those pixels
  double worst = 0;
  cv::Point worst_at;
  int worst_channel = 0;

  void add(const Tally& other) {
    elements += other.elements;
    pixels += other.pixels;
    region |= other.region;
    if (other.worst > worst) {
      worst = other.worst;
      worst_at = other.worst_at;
      worst_channel = other.worst_channel;
    }
  }
};

double error_of(Measure measure, double scale, double actual, double expected) {
  if (actual == expected) return 0;
  double error = std::abs(actual - expected);
  if (measure == Measure::relative) error /= std::max(std::abs(expected), scale);
  if (measure == Measure::of_peak) error /= scale;
  if (measure == Measure::circular) error = std::abs(std::remainder(error, scale));
  return std::isnan(error) ? infinity : error;
}

template <class Error>
Tally tally_row(const cv::Mat& actual, const cv::Mat& expected, int y, double tolerance,
                Error error_between) {
  Tally tally;
  // Equal bytes settle it, unless they are NaNs.
  const bool same =
      std::memcmp(actual.ptr(y), expected.ptr(y), actual.cols * actual.elemSize()) == 0;
  if (same && (actual.depth() < CV_32F || !std::isnan(cv::norm(actual.row(y), cv::NORM_L1)))) {
    return tally;
  }
  cv::Mat got;
  cv::Mat wanted;
  actual.row(y).convertTo(got, CV_64F);
  expected.row(y).convertTo(wanted, CV_64F);
  const int channels = actual.channels();
  const double* a = got.ptr<double>();
  const double* e = wanted.ptr<double>();
  for (int x = 0; x < actual.cols; ++x) {
    const std::size_t before = tally.elements;
    for (int c = 0; c < channels; ++c) {
      const double error = error_between(*a++, *e++);
      if (error > tolerance) ++tally.elements;
      if (error > tally.worst) {
        tally.worst = error;
        tally.worst_at = {x, y};
        tally.worst_channel = c;
      }
    }
    if (tally.elements > before) {
      ++tally.pixels;
      tally.region |= cv::Rect(x, y, 1, 1);
    }
  }
  return tally;
}

double element(const cv::Mat& image, cv::Point at, int channel) {
  cv::Mat pixel;
  image(cv::Rect(at, cv::Size(1, 1))).convertTo(pixel, CV_64F);
  return pixel.ptr<double>()[channel];
}

std::string describe(const Tally& tally, double tolerance, const cv::Mat& actual,
                     const cv::Mat& expected) {
  const cv::Point at = tally.worst_at;
  const std::string values =
      fmt::format("{:.9g} for {:.9g}, off by {:.4g}", element(actual, at, tally.worst_channel),
                  element(expected, at, tally.worst_channel), tally.worst);
  const std::string count =
      fmt::format("{} of {} elements are off by more than {:g}", tally.elements,
                  actual.total() * actual.channels(), tolerance);
  const cv::Rect& region = tally.region;
  return fmt::format("{}, in x={}..{} y={}..{}; the worst, at x={} y={} channel {}, is {}", count,
                     region.x, region.br().x - 1, region.y, region.br().y - 1, at.x, at.y,
                     tally.worst_channel, values);
}

}  // namespace

Elementwise Elementwise::outliers(double share, double limit) const {
  Elementwise result = *this;
  result.outlier_share_ = share;
  result.outlier_limit_ = limit;
  if (rule_)
    result.rule_ = [=, own = rule_](double peak) { return own(peak).outliers(share, limit); };
  return result;
}

Elementwise Elementwise::with_tolerance(double tolerance, bool in_proportion) const {
  Elementwise result = *this;
  result.tolerance_ = tolerance;
  result.rule_ = [=, own = *this](double peak) {
    peak = std::max(peak, own.usual_peak_);
    Elementwise at_peak = own.rule_ ? own.rule_(peak) : own;
    at_peak.tolerance_ = in_proportion && own.measure_ == Measure::absolute
                             ? tolerance * peak / own.usual_peak_
                             : tolerance + std::max(at_peak.tolerance_ - own.tolerance_, 0.0);
    at_peak.rule_ = nullptr;
    return at_peak;
  };
  return result;
}

Elementwise Elementwise::scaled(double usual_peak, std::function<Elementwise(double)> rule) const {
  Elementwise result = *this;
  result.usual_peak_ = usual_peak;
  result.rule_ = std::move(rule);
  return result;
}

std::string Elementwise::rule() const {
  constexpr std::array measures{"", " of its size", " degrees", " of the largest"};
  std::string text = fmt::format("each element within {:.3g}{}", tolerance_,
                                 measures.at(static_cast<std::size_t>(measure_)));
  if (rule_) text += fmt::format(" for inputs up to {:g}, and scaled for others", usual_peak_);
  if (outlier_share_ > 0)
    text += fmt::format(", but for {:.2g}% of the pixels", 100 * outlier_share_);
  if (outlier_share_ > 0 && outlier_limit_ < 1e300)
    text += fmt::format(", which may be off by {:g}", outlier_limit_);
  return text;
}

Verdict Elementwise::operator()(const cv::Mat& actual, const cv::Mat& expected,
                                const Inputs& inputs) const {
  if (rule_ && inputs.peak()) return rule_(*inputs.peak())(actual, expected);
  CV_Assert(actual.size() == expected.size() && actual.type() == expected.type());
  const double scale =
      measure_ == Measure::of_peak ? std::max(scale_, cv::norm(expected, cv::NORM_INF)) : scale_;
  std::vector<Tally> rows(actual.rows);
  cv::parallel_for_(cv::Range(0, actual.rows), [&](const cv::Range& range) {
    for (int y = range.start; y < range.end; ++y) {
      rows[y] = tally_row(actual, expected, y, tolerance_,
                          [measure = measure_, scale](double a, double e) {
                            return error_of(measure, scale, a, e);
                          });
    }
  });
  Tally tally;
  for (const Tally& row : rows) tally.add(row);

  constexpr std::array names{"near", "relative", "angles", "of_peak"};
  Verdict verdict{{names.at(static_cast<std::size_t>(measure_)), tally.worst, tolerance_}, {}};
  if (outlier_share_ == 0) {
    if (tally.elements > 0) verdict.failure = describe(tally, tolerance_, actual, expected);
    return verdict;
  }

  const auto total = static_cast<double>(actual.total());
  const auto pixels = static_cast<double>(tally.pixels);
  // Rounded up, one outlier would be much of a tiny image, and all of a single pixel.
  const double allowed =
      total < 16 ? std::floor(outlier_share_ * total) : std::ceil(outlier_share_ * total);
  std::string cause;
  if (tally.elements > 0 && tally.worst > outlier_limit_) {
    cause = std::isinf(tally.worst)
                ? "NaN or infinity is never an allowed outlier"
                : fmt::format("an outlier may be off by {:g} at most", outlier_limit_);
  } else {
    verdict.accuracy = {"outliers", pixels / total, allowed / total};
    if (pixels > allowed) cause = fmt::format("{} pixels are outliers, {} may be", pixels, allowed);
  }
  if (!cause.empty())
    verdict.failure = describe(tally, tolerance_, actual, expected) + "; " + cause;
  return verdict;
}

Verdict Elementwise::operator()(const cv::Scalar& actual, const cv::Scalar& expected,
                                const Inputs& inputs) const {
  return (*this)(cv::Mat(1, 1, CV_64FC4, actual), cv::Mat(1, 1, CV_64FC4, expected), inputs);
}

Verdict Elementwise::operator()(double actual, double expected, const Inputs& inputs) const {
  Verdict verdict =
      (*this)(cv::Mat(1, 1, CV_64F, &actual), cv::Mat(1, 1, CV_64F, &expected), inputs);
  if (!verdict.passed()) {
    verdict.failure =
        fmt::format("the value is {:.9g} for {:.9g}, off by {:.4g} where {:g} is allowed", actual,
                    expected, verdict.accuracy.error, verdict.accuracy.tolerance);
  }
  return verdict;
}

}  // namespace oclperf
