// Compares sampled interior pixels of NPP's result with a reference.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "npp_image.hpp"

namespace peer {

/// Whether an operation is OpenCV's away from the border, or only NPP's nearest to it.
enum class Meaning { same, near };

struct Expected {
  Pixels pixels;
  double tolerance = 0;
  Meaning meaning = Meaning::same;
};

/// The largest error in 64 pixels of each of 64 rows; infinite for a NaN, or if most of them have
/// no reference. For an integer result the reference is rounded and saturated.
template <class T>
double largest_error(const Image<T>& result, const Pixels& reference) {
  constexpr int count = 64;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::mt19937 random;
  const auto inside = [&](int length) {
    const int margin = length > 1 ? 16 : 0;
    return margin + random() % (length - 2 * margin);
  };
  double largest = 0;
  int compared = 0;
  for (int i = 0; i < count; ++i) {
    const int y = inside(result.size.height);
    const std::vector<T> row = result.download_row(y);
    for (int j = 0; j < count; ++j) {
      const int x = inside(result.size.width);
      for (int c = 0; c < result.channels; ++c) {
        double wanted = reference(x, y, c);
        if (std::isnan(wanted)) continue;
        if constexpr (std::is_integral_v<T>) {
          wanted = std::clamp<double>(std::round(wanted), std::numeric_limits<T>::min(),
                                      std::numeric_limits<T>::max());
        }
        const double error = std::abs(row[x * result.channels + c] - wanted);
        largest = std::max(largest, std::isnan(error) ? infinity : error);
        ++compared;
      }
    }
  }
  return 2 * compared < count * count * result.channels ? infinity : largest;
}

/// A check is worth nothing if it also passes a result that is one column off.
template <class T>
bool can_fail(const Image<T>& result, const Expected& expected) {
  const Pixels moved = [&](int x, int y, int c) { return expected.pixels(x + 1, y, c); };
  return largest_error(result, moved) > expected.tolerance;
}

}  // namespace peer
