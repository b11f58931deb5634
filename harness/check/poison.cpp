#include "harness/check/poison.hpp"

#include <cstdint>
#include <cstring>
#include <opencv2/core.hpp>

namespace oclperf {
namespace {

/// Calls `action` with an unsigned integer as wide as one element of `image`.
template <class Action>
void with_bits(const cv::Mat& image, Action action) {
  switch (image.elemSize1()) {
    case 1:
      return action(std::uint8_t{});
    case 2:
      return action(std::uint16_t{});
    case 4:
      return action(std::uint32_t{});
    default:
      return action(std::uint64_t{});
  }
}

/// The poison of an element is (element & keep) ^ flip.
template <class Bits>
struct Recipe {
  Recipe(const cv::Mat& expected, Poison poison) {
    const bool second = poison == Poison::second;
    if (expected.depth() >= CV_32F) {
      flip = static_cast<Bits>(second ? ~1ULL : ~0ULL);  // NaNs, in every float format
    } else {
      keep = static_cast<Bits>(~0ULL);
      flip = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - (second ? 2 : 1)));
    }
  }
  Bits operator()(Bits element) const { return static_cast<Bits>((element & keep) ^ flip); }

  Bits keep = 0;
  Bits flip = 0;
};

/// Adds up `find(y)` over the rows, in parallel.
template <class Find>
Spots over_rows(int rows, Find find) {
  std::vector<Spots> found(rows);
  cv::parallel_for_(cv::Range(0, rows), [&](const cv::Range& range) {
    for (int y = range.start; y < range.end; ++y) found[y] = find(y);
  });
  Spots total;
  for (const Spots& row : found) {
    if (total.count == 0) total.first = row.first;
    total.count += row.count;
  }
  return total;
}

}  // namespace

void fill_with_poison(const cv::Mat& expected, Poison poison, cv::Mat& target) {
  with_bits(expected, [&]<class Bits>(Bits) {
    cv::parallel_for_(cv::Range(0, expected.rows), [&](const cv::Range& range) {
      const Recipe<Bits> recipe(expected, poison);
      const int width = expected.cols * expected.channels();
      for (int y = range.start; y < range.end; ++y) {
        const Bits* from = expected.ptr<Bits>(y);
        std::transform(from, from + width, target.ptr<Bits>(y), recipe);
      }
    });
  });
}

Spots find_poison(const cv::Mat& image, const cv::Mat& expected, const cv::Mat& rerun) {
  Spots spots;
  with_bits(expected, [&]<class Bits>(Bits) {
    const Recipe<Bits> recipe(expected, Poison::first);
    const int width = image.cols * image.channels();
    spots = over_rows(image.rows, [&](int y) {
      const Bits* got = image.ptr<Bits>(y);
      const Bits* wanted = expected.ptr<Bits>(y);
      Spots row;
      for (int i = 0; i < width; ++i) {
        if (got[i] != recipe(wanted[i])) continue;
        if (!rerun.empty() && rerun.ptr<Bits>(y)[i] == got[i]) continue;
        if (row.count++ == 0) row.first = {i / image.channels(), y};
      }
      return row;
    });
  });
  return spots;
}

Spots find_changes(const cv::Mat& a, const cv::Mat& b, cv::Rect ignored) {
  const std::size_t pixel_bytes = a.elemSize();
  return over_rows(a.rows, [&](int y) {
    Spots row;
    if (std::memcmp(a.ptr(y), b.ptr(y), a.cols * pixel_bytes) == 0) return row;
    for (int x = 0; x < a.cols; ++x) {
      if (ignored.contains(cv::Point(x, y)) ||
          std::memcmp(a.ptr(y, x), b.ptr(y, x), pixel_bytes) == 0) {
        continue;
      }
      if (row.count++ == 0) row.first = {x, y};
    }
    return row;
  });
}

}  // namespace oclperf
