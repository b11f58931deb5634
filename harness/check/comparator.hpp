// What a comparator is: a function from a device result and the CPU's to a verdict.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <string>

#include "harness/results/row.hpp"

namespace oclperf {

/// A handle to one of a workload's images: an input, an output or a temporary.
struct Image {
  std::size_t index = 0;
};

/// A workload's input images on the host, for comparators and generators that need their contents.
class Inputs {
 public:
  Inputs() = default;
  explicit Inputs(std::span<const cv::Mat> images, std::optional<double> peak = {})
      : images_(images), peak_(peak) {}
  const cv::Mat& operator[](Image image) const { return images_[image.index]; }

  /// The largest size of a pixel, if a pattern or --image has replaced the usual contents.
  [[nodiscard]] std::optional<double> peak() const { return peak_; }

 private:
  std::span<const cv::Mat> images_;
  std::optional<double> peak_;
};

struct Verdict {
  Accuracy accuracy;
  std::string failure;  ///< where, how many and by how much; empty if the result is right

  [[nodiscard]] bool passed() const { return failure.empty(); }
};

/// The one to report: a failure before a pass, else whichever uses more of its tolerance.
inline const Verdict& worse(const Verdict& a, const Verdict& b) {
  if (a.passed() != b.passed()) return a.passed() ? b : a;
  return a.accuracy.comparator.empty() || b.accuracy.worse_than(a.accuracy) ? b : a;
}

template <class T>
using Comparator = std::function<Verdict(const T& actual, const T& expected, const Inputs& inputs)>;

/// An image must pass both comparators.
inline Comparator<cv::Mat> both(Comparator<cv::Mat> first, Comparator<cv::Mat> second) {
  return [first = std::move(first), second = std::move(second)](
             const cv::Mat& actual, const cv::Mat& expected, const Inputs& inputs) -> Verdict {
    return worse(first(actual, expected, inputs), second(actual, expected, inputs));
  };
}

}  // namespace oclperf
