#include "harness/case/patterns.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <opencv2/core.hpp>

#include "harness/support/hash.hpp"

namespace oclperf {
namespace {

/// In the order of OpenCV's depth constants.
constexpr std::array<Domain, 5> integer_ranges{
    {{0, 255}, {-128, 127}, {0, 65535}, {-32768, 32767}, {INT_MIN, INT_MAX}}};

/// SplitMix64's finaliser: a block's value must not depend on the row that asks for it.
std::uint64_t mixed(std::uint64_t key) {
  key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
  key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
  return key ^ (key >> 31);
}

class PatternValues {
 public:
  PatternValues(const cv::Mat& image, InputPattern pattern, Domain domain, std::uint64_t seed)
      : pattern_(pattern),
        range_(domain.for_depth(image.depth())),
        size_(image.size()),
        depth_(image.depth()),
        seed_(seed),
        spot_(static_cast<int>(mixed(seed) % image.cols),
              static_cast<int>(mixed(~seed) % image.rows)) {}

  double operator()(cv::Point at, int channel, cv::RNG& random) const {
    return std::clamp(unclamped(at, channel, random), range_.low, range_.high);
  }

 private:
  double unclamped(cv::Point at, int channel, cv::RNG& random) const {
    const bool flipped = (seed_ + channel) % 2 == 1;
    switch (pattern_) {
      case InputPattern::full:
        return anywhere(random);
      case InputPattern::white:
        return range_.high;
      case InputPattern::low_contrast:
        return low_contrast(random);
      case InputPattern::checker:
        return ((at.x + at.y) % 2 == 1) == flipped ? range_.low : range_.high;
      case InputPattern::ramp: {
        const double share = (at.x + at.y) / std::max(size_.width + size_.height - 2.0, 1.0);
        return std::lerp(range_.low, range_.high, flipped ? 1 - share : share);
      }
      case InputPattern::impulse:
        return at == spot_ ? range_.high : 0;
      case InputPattern::steps:
        return is_high_block(at, channel) ? range_.high : range_.low;
      case InputPattern::faint:
        return with_sign(least_float * random.uniform(1.0, 2.0), random);
      default:
        return 0;
    }
  }

  /// Even noise over a wide range has hardly any small values, so half are even in their logarithm.
  double anywhere(cv::RNG& random) const {
    const bool floats = depth_ >= CV_32F;
    const double largest = std::max(-range_.low, range_.high);
    const double least = std::max({floats ? least_float : 0.4, range_.low, -range_.high});
    if (depth_ > CV_8S && largest > least && random(2) == 0) {
      return with_sign(least * std::pow(largest / least, random.uniform(0.0, 1.0)), random);
    }
    return floats ? random.uniform(range_.low, range_.high)
                  : std::floor(random.uniform(range_.low, range_.high + 1));
  }

  double with_sign(double size, cv::RNG& random) const {
    return range_.low < 0 && (range_.high <= 0 || random(2) == 0) ? -size : size;
  }

  double low_contrast(cv::RNG& random) const {
    const double level = 120 + random(4);
    if (range_.low <= 120 && range_.high >= 123) return level;
    return std::lerp(range_.low, range_.high, level / 255);
  }

  /// Each tile of 32x32 has blocks of 1 to 16 pixels a side.
  [[nodiscard]] bool is_high_block(cv::Point at, int channel) const {
    const auto drawn = [&](int shift, std::uint64_t salt) {
      return mixed(mixed(seed_ + salt) + (std::uint64_t{1} << 32) * (at.y >> shift) +
                   (at.x >> shift));
    };
    const int side_log2 = at.x < 32 && at.y < 32 ? at.y / 8 : static_cast<int>(drawn(5, 0) % 5);
    return drawn(side_log2, channel + 1) % 2 == 0;
  }

  InputPattern pattern_;
  Domain range_;
  cv::Size size_;
  int depth_;
  std::uint64_t seed_;
  cv::Point spot_;
};

}  // namespace

std::string to_string(InputPattern pattern) {
  constexpr std::array names{"usual",   "full", "zeros",   "white", "low_contrast",
                             "checker", "ramp", "impulse", "steps", "faint"};
  return names.at(static_cast<std::size_t>(pattern));
}

Domain Domain::for_depth(int depth) const {
  if (depth >= CV_32F) return {std::max(low, -largest_float), std::min(high, largest_float)};
  const Domain type = integer_ranges.at(depth);
  const auto within = [&](double value) { return std::clamp(value, type.low, type.high); };
  return {within(std::ceil(low)), within(std::max(std::ceil(low), std::floor(high)))};
}

void fill_with_pattern(cv::Mat& image, InputPattern pattern, Domain domain, std::uint64_t seed) {
  if (image.depth() >= CV_32F && domain.for_depth(CV_32F).low > domain.for_depth(CV_32F).high) {
    image.reshape(1).setTo(domain.low > 0 ? domain.low : domain.high);
    return;
  }
  const PatternValues value(image, pattern, domain, seed);
  const int channels = image.channels();
  cv::parallel_for_(cv::Range(0, image.rows), [&](const cv::Range& range) {
    cv::Mat line(1, image.cols, CV_64FC(channels));
    for (int y = range.start; y < range.end; ++y) {
      cv::RNG random(hash_bytes(&y, sizeof y, seed));
      auto* next = line.ptr<double>();
      for (int x = 0; x < image.cols; ++x) {
        for (int c = 0; c < channels; ++c) *next++ = value({x, y}, c, random);
      }
      line.convertTo(image.row(y), image.depth());
    }
  });
}

}  // namespace oclperf
