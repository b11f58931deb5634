// The operations by their definitions, a pixel at a time in doubles, away from the border.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "npp_image.hpp"

namespace peer::reference {

/// For a pixel that has no one right value. The check passes over it.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

using Weights = std::vector<double>;
using Point = std::array<double, 2>;
using Matrix = double[3][3];
/// Where in the source a result's pixel lies.
using Map = std::function<Point(int x, int y)>;

inline int side_of(const Weights& square) { return std::lround(std::sqrt(square.size())); }

inline Weights outer(const Weights& down, const Weights& across) {
  Weights square;
  for (const double a : down) {
    for (const double b : across) square.push_back(a * b);
  }
  return square;
}

/// Correlation with square weights, of which column and row `anchor` lie on the pixel.
inline Pixels correlate(const Pixels& src, const Weights& weights, int anchor) {
  return [=, k = side_of(weights)](int x, int y, int c) {
    double sum = 0;
    for (int i = 0; i < k * k; ++i) {
      sum += weights[i] * src(x + i % k - anchor, y + i / k - anchor, c);
    }
    return sum;
  };
}

inline Pixels filter(const Pixels& src, const Weights& weights) {
  return correlate(src, weights, side_of(weights) / 2);
}

inline Pixels product(const Pixels& a, const Pixels& b) {
  return [=](int x, int y, int c) { return a(x, y, c) * b(x, y, c); };
}

inline Pixels correlate_normed(const Pixels& src, const Weights& patch) {
  double energy = 0;
  for (const double each : patch) energy += each * each;
  const Pixels sums = correlate(src, patch, 0);
  const Pixels energies = correlate(product(src, src), Weights(patch.size(), energy), 0);
  return [=](int x, int y, int c) { return sums(x, y, c) / std::sqrt(energies(x, y, c)); };
}

/// The values under the weights of a square that are not zero, sorted.
inline std::vector<double> sorted_window(const Pixels& src, const Weights& element, int x, int y,
                                         int c) {
  const int k = side_of(element);
  std::vector<double> window;
  for (int i = 0; i < k * k; ++i) {
    if (element[i] != 0) window.push_back(src(x + i % k - k / 2, y + i / k - k / 2, c));
  }
  std::ranges::sort(window);
  return window;
}

inline Pixels extreme(const Pixels& src, bool least, const Weights& element = Weights(9, 1)) {
  return [=](int x, int y, int c) {
    const std::vector<double> window = sorted_window(src, element, x, y, c);
    return least ? window.front() : window.back();
  };
}

inline Pixels median(const Pixels& src, int k) {
  return [=](int x, int y, int c) {
    return sorted_window(src, Weights(k * k, 1), x, y, c)[k * k / 2];
  };
}

/// NPP's: from RGB, with 255 for a whole turn of the hue.
inline Pixels hsv(const Pixels& rgb) {
  return [=](int x, int y, int c) {
    const double red = rgb(x, y, 0), green = rgb(x, y, 1), blue = rgb(x, y, 2);
    const double value = std::max({red, green, blue});
    const double range = value - std::min({red, green, blue});
    if (c > 0) return c == 2 ? value : 255 * range / value;
    const double sixths = value == red     ? (green - blue) / range
                          : value == green ? 2 + (blue - red) / range
                                           : 4 + (red - green) / range;
    return std::fmod(sixths + 6, 6) * 255 / 6;
  };
}

/// NPP's: over a square, and each channel by itself.
inline Pixels bilateral(const Pixels& src, int radius, double variance) {
  return [=](int x, int y, int c) {
    const double centre = src(x, y, c);
    double sum = 0;
    double total = 0;
    for (int j = -radius; j <= radius; ++j) {
      for (int i = -radius; i <= radius; ++i) {
        const double value = src(x + i, y + j, c);
        const double weight =
            std::exp(-((value - centre) * (value - centre) + i * i + j * j) / (2 * variance));
        sum += weight * value;
        total += weight;
      }
    }
    return sum / total;
  };
}

inline Weights gaussian(int k, double sigma) {
  Weights line;
  for (int i = -k / 2; i <= k / 2; ++i) line.push_back(std::exp(-i * i / (2 * sigma * sigma)));
  const double sum = std::reduce(line.begin(), line.end());
  for (double& each : line) each /= sum;
  return outer(line, line);
}

/// With an aperture of 5 and a block of 5.
inline Pixels harris(const Pixels& src, double k, double scale) {
  const Weights smooth{1, 4, 6, 4, 1};
  const Weights slope{-1, -2, 0, 2, 1};
  const Pixels across = filter(src, outer(smooth, slope));
  const Pixels down = filter(src, outer(slope, smooth));
  return [=](int x, int y, int c) {
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int i = 0; i < 25; ++i) {
      const double dx = across(x + i % 5 - 2, y + i / 5 - 2, c);
      const double dy = down(x + i % 5 - 2, y + i / 5 - 2, c);
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
    }
    return scale * (xx * yy - xy * xy - k * (xx + yy) * (xx + yy));
  };
}

/// The weight of a sample at a distance from 0 to 2.
using Interpolation = double (*)(double);

inline double linear(double d) { return std::max(0.0, 1 - d); }

/// Within rounding of a tie, either neighbour is right.
inline double nearest(double d) { return std::abs(d - 0.5) < 0.005 ? undefined : d < 0.5; }

/// The cubic through four samples.
inline double lagrange(double d) {
  return d < 1 ? (d * d - 1) * (d - 2) / 2 : -(d - 1) * (d - 2) * (d - 3) / 6;
}

inline Pixels resample(const Pixels& src, NppiSize size, const Map& map, Interpolation weight) {
  return [=](int x, int y, int c) {
    const auto [u, v] = map(x, y);
    if (u < 2 || v < 2 || u > size.width - 3 || v > size.height - 3) return undefined;
    double sum = 0;
    for (int i = 0; i < 16; ++i) {
      const int column = static_cast<int>(u) + i % 4 - 1;
      const int row = static_cast<int>(v) + i / 4 - 1;
      sum += weight(std::abs(u - column)) * weight(std::abs(v - row)) * src(column, row, c);
    }
    return sum;
  };
}

/// Undoes a warp's forward matrix, by its adjugate.
inline Map inverse_of(const Matrix& m) {
  std::array<double, 9> a{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      a[3 * j + i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                     m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    }
  }
  return [=](int x, int y) {
    const double w = a[6] * x + a[7] * y + a[8];
    return Point{(a[0] * x + a[1] * y + a[2]) / w, (a[3] * x + a[4] * y + a[5]) / w};
  };
}

inline const Weights binomial{1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};

inline Pixels pyr_down(const Pixels& src) {
  const Pixels smooth = filter(src, outer(binomial, binomial));
  return [=](int x, int y, int c) { return smooth(2 * x, 2 * y, c); };
}

inline Pixels pyr_up(const Pixels& src) {
  return filter([=](int x, int y, int c) { return x % 2 || y % 2 ? 0 : 4 * src(x / 2, y / 2, c); },
                outer(binomial, binomial));
}

/// Of one channel. The sums wrap around in 32 bits.
inline Pixels integral(const Pixels& src, NppiSize size) {
  const std::size_t width = size.width + 1;
  const auto sums = std::make_shared<std::vector<std::uint32_t>>(width * (size.height + 1));
  for (int y = 0; y < size.height; ++y) {
    std::uint32_t in_row = 0;
    for (int x = 0; x < size.width; ++x) {
      in_row += static_cast<std::uint32_t>(src(x, y, 0));
      (*sums)[(y + 1) * width + x + 1] = (*sums)[y * width + x + 1] + in_row;
    }
  }
  return [=](int x, int y, int) { return static_cast<std::int32_t>((*sums)[y * width + x]); };
}

/// Y, U and V from B, G, R and 1: BT.601, limited range.
inline constexpr float bt601[3][4]{
    {0.098F, 0.504F, 0.257F, 16}, {0.439F, -0.291F, -0.148F, 128}, {-0.071F, -0.368F, 0.439F, 128}};

/// Chroma is that of each 2x2 block's mean.
inline Pixels nv12(const Pixels& bgr, int height) {
  const Pixels means = correlate(bgr, Weights(4, 0.25), 0);
  return [=](int x, int y, int) {
    const bool luma = y < height;
    const float* weights = bt601[luma ? 0 : 1 + x % 2];
    double sum = weights[3];
    for (int c = 0; c < 3; ++c) {
      sum += weights[c] * (luma ? bgr(x, y, c) : means(x - x % 2, 2 * (y - height), c));
    }
    return sum;
  };
}

/// What every Canny gives: 0 where a neighbour along the gradient is stronger, and 255 where none
/// is and the gradient is above `high`. Weak edges, ties and doubtful directions have no reference.
inline Pixels sure_edges(const Pixels& src, double high) {
  const Pixels across = filter(src, {-1, 0, 1, -2, 0, 2, -1, 0, 1});
  const Pixels down = filter(src, {-1, -2, -1, 0, 0, 0, 1, 2, 1});
  return [=](int x, int y, int) {
    const auto strength = [&](int dx, int dy) {
      return std::abs(across(x + dx, y + dy, 0)) + std::abs(down(x + dx, y + dy, 0));
    };
    const double slope = std::abs(down(x, y, 0) / across(x, y, 0));
    bool may_win = false;
    bool may_lose = false;
    for (const auto [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
      if (dy == 0 ? slope > 0.5 : dx == 0 ? slope < 2 : slope < 0.35 || slope > 3) continue;
      const double rival = std::max(strength(dx, dy), strength(-dx, -dy));
      may_win = may_win || strength(0, 0) >= rival;
      may_lose = may_lose || strength(0, 0) <= std::max(rival, high);
    }
    return may_win == may_lose ? undefined : may_win ? 255 : 0;
  };
}

}  // namespace peer::reference
