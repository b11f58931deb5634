// Generators: the functions that fill a case's inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <opencv2/core/mat.hpp>

#include "harness/case/assets.hpp"
#include "harness/check/comparator.hpp"

namespace oclperf {

/// What a generator may draw on. It must depend on nothing else.
struct Source {
  std::uint64_t seed;  ///< differs by --seed, workload, input and `for_check`
  bool for_check;      ///< the contents must then differ from those that were timed
  int operand;         ///< how many inputs were declared before this one
  Inputs earlier;      ///< those inputs
  const Assets& assets;
};

/// Fills every channel of an allocated image, which may not be continuous.
using Generator = std::function<void(cv::Mat& image, const Source& source)>;

/// An image of noise in [low, high), clipped to the type's range. --image replaces it by that
/// picture, stretched to the same range.
Generator uniform(double low, double high);

/// The same noise for data that is no picture (a table, descriptors): --image leaves it alone.
Generator noise(double low, double high);

/// A picture among the sample data. --image replaces it, and is then moved a little for each later
/// input, as the frames of a video are.
Generator sample_picture(std::string name);

}  // namespace oclperf
