// Generators: the functions that fill a case's inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <opencv2/core/mat.hpp>

#include "harness/case/assets.hpp"
#include "harness/case/patterns.hpp"
#include "harness/check/comparator.hpp"

namespace oclperf {

/// What a generator may draw on. It must depend on nothing else.
struct Source {
  std::uint64_t seed;  ///< differs by --seed, workload, input and `for_check`
  bool for_check;      ///< the contents must then differ from those that were timed
  int operand;         ///< how many inputs were declared before this one
  Inputs earlier;      ///< those inputs
  const Assets& assets;
  InputPattern pattern = InputPattern::usual;
};

/// Fills every channel of an allocated image, which may not be continuous.
using Generator = std::function<void(cv::Mat& image, const Source& source)>;

/// The generator of an image whose pixels a pattern or --image may replace.
struct Pixels {
  Generator usual;
  Domain domain;
  /// The case stated this domain, so that a failure within it is a wrong result, and a picture
  /// beyond it is refused. Otherwise it is only the range of the usual contents.
  bool stated = true;

  void operator()(cv::Mat& image, const Source& source) const;
};

/// An image of noise in [low, high), clipped to the type's range, for an operation that is defined
/// on all of `domain`. The check covers that too.
Generator pixels(double low, double high, Domain domain = {});

/// The same with other usual contents.
Generator pixels(Generator usual, Domain domain = {});

/// The same noise, for an operation that may be undefined beyond it: patterns stay in that range.
Generator uniform(double low, double high);

/// That noise for data that is no picture, such as a table: patterns and --image leave it alone.
Generator noise(double low, double high);

/// A picture among the sample data. --image replaces it, and is then moved a little for each later
/// input, as the frames of a video are. Only within `pixels` does it take a pattern.
Generator sample_picture(std::string name);

}  // namespace oclperf
