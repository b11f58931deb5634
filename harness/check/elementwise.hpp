// Comparators that judge each element of an image, or a number, on its own. NaN always fails.
#pragma once

#include <limits>

#include "harness/check/comparator.hpp"

namespace oclperf {

class Elementwise {
 public:
  enum class Measure { absolute, relative, circular, of_peak };

  /// `scale` is the floor of a relative error's divisor, or the period of a circular one.
  Elementwise(Measure measure, double tolerance, double scale)
      : measure_(measure), tolerance_(tolerance), scale_(scale) {}

  /// Lets `share` of the pixels (rounded up, from 16 pixels on) exceed the tolerance, each by an
  /// error of at most `limit`. The verdict then reports the share of such pixels as its error.
  [[nodiscard]] Elementwise outliers(double share,
                                     double limit = std::numeric_limits<double>::max()) const;

  /// The same measure and outliers. For inputs beyond the usual, an absolute tolerance grows
  /// `in_proportion` to them, or else by as much as this one's own does.
  [[nodiscard]] Elementwise with_tolerance(double tolerance, bool in_proportion = false) const;

  /// This one for the usual inputs, of up to `usual_peak`. With a pattern or --image, the one that
  /// `rule` gives for the size of the largest pixel.
  [[nodiscard]] Elementwise scaled(double usual_peak,
                                   std::function<Elementwise(double peak)> rule) const;

  [[nodiscard]] double tolerance() const { return tolerance_; }

  /// What passes, in words.
  [[nodiscard]] std::string rule() const;

  Verdict operator()(const cv::Mat& actual, const cv::Mat& expected, const Inputs& = {}) const;
  Verdict operator()(const cv::Scalar& actual, const cv::Scalar& expected,
                     const Inputs& = {}) const;
  Verdict operator()(double actual, double expected, const Inputs& = {}) const;

 private:
  Measure measure_;
  double tolerance_;
  double scale_;
  double outlier_share_ = 0;
  double outlier_limit_ = 0;
  double usual_peak_ = 256;
  std::function<Elementwise(double)> rule_;
};

/// |actual - expected| is at most `tolerance`.
inline Elementwise near(double tolerance) { return {Elementwise::Measure::absolute, tolerance, 0}; }

inline Elementwise exact() { return near(0); }

/// |actual - expected| is at most `tolerance` times |expected|, or times `floor` if that is larger.
/// Give a result that cancels to zero the size of its terms as the floor.
inline Elementwise relative(double tolerance, double floor = std::numeric_limits<float>::min()) {
  return {Elementwise::Measure::relative, tolerance, floor};
}

/// |actual - expected| is at most `tolerance` times the largest |expected| in the image, or times
/// `floor` if that is larger. For results whose small elements are differences of large terms.
inline Elementwise relative_to_peak(double tolerance,
                                    double floor = std::numeric_limits<float>::min()) {
  return {Elementwise::Measure::of_peak, tolerance, floor};
}

/// What `rule` gives for the size of the largest pixel, which is usually under `usual_peak`.
inline Elementwise scaled(double usual_peak, const std::function<Elementwise(double peak)>& rule) {
  return rule(usual_peak).scaled(usual_peak, rule);
}

/// Angles in degrees lie within `tolerance` of each other, modulo 360.
inline Elementwise angles(double tolerance) {
  return {Elementwise::Measure::circular, tolerance, 360};
}

}  // namespace oclperf
