// NPP's ways of doing the workloads that read a window around each pixel.
#pragma once

#include <numeric>

#include "npp_bench.hpp"
#include "npp_reference.hpp"

namespace peer {

using reference::Weights;

/// One workload's trials with NPP's filters, whose arguments differ only after the region.
template <class T, class Result = T>
struct Filters {
  Filters(Bench& timer, const Image<T>& source, const std::string& title, const std::string& axes,
          Expected wanted)
      : bench(timer),
        src(source),
        dst(timer.layout, size, source.channels),
        name(workload(title, source, axes)),
        expected(std::move(wanted)) {}

  template <class Function, class... Rest>
  void bordered(const std::string& title, Function function, Rest... rest) {
    bench.time(name, title, dst, expected, [&] {
      return function(src.data, src.step, size, origin, dst.data, dst.step, size, rest..., border,
                      bench.context);
    });
  }

  /// These read past the image's edge, which spares them the border.
  template <class Function, class... Rest>
  void borderless(const std::string& title, Function function, Rest... rest) {
    bench.time(name, title, dst, expected, [&] {
      return function(src.data, src.step, dst.data, dst.step, size, rest..., bench.context);
    });
  }

  Bench& bench;
  const Image<T>& src;
  Image<Result> dst;
  std::string name;
  Expected expected;
};

/// Tries nppi`name` and nppi`name`Border for the images of `filters`.
#define TRY_BOTH(filters, name, depth, ...)                                                 \
  (filters).bordered(#name "Border", BY_CHANNELS((filters).src, nppi##name##Border_##depth) \
                                         __VA_OPT__(, ) __VA_ARGS__);                       \
  (filters).borderless(                                                                     \
      #name, BY_CHANNELS((filters).src, nppi##name##_##depth) __VA_OPT__(, ) __VA_ARGS__)

inline constexpr NppiSize three{3, 3};
inline constexpr NppiPoint middle{1, 1};

inline void blur(Bench& bench, const Image<Npp8u>& src) {
  const Weights ninths(9, 1 / 9.0);
  Filters f(bench, src, "Blur", "/ksize=3", {reference::filter(src.pixels, ninths), 1});
  TRY_BOTH(f, FilterBox, 8u, three, middle);
  TRY_BOTH(f, FilterLowPass, 8u, NPP_MASK_SIZE_3_X_3);
}

/// The weights have mixed signs and sum to 1.
inline void filter2d(Bench& bench, const Image<Npp8u>& src) {
  for (const int k : {3, 7, 15}) {
    Weights weights;
    for (int i = 0; i < k * k; ++i) weights.push_back(noise(-1.0 / k, 1.0 / k, k)(i, 0, 0));
    const double lack = 1 - std::reduce(weights.begin(), weights.end());
    for (double& each : weights) each += lack / (k * k);
    Filters f(bench, src, "filter2D", "/ksize=" + std::to_string(k),
              {reference::filter(src.pixels, weights), 1});
    const auto taps = reversed<Npp32f>(weights);
    f.bordered("FilterBorder32f", BY_CHANNELS(src, nppiFilterBorder32f_8u), taps.data,
               NppiSize{k, k}, NppiPoint{k / 2, k / 2});
    f.borderless("Filter32f", BY_CHANNELS(src, nppiFilter32f_8u), taps.data, NppiSize{k, k},
                 NppiPoint{k / 2, k / 2});
  }
}

/// Noise about mid-grey, so narrow that few results exceed 255, as in cases/derivatives.cpp.
inline Image<Npp8u> within_gain_of(const Weights& weights, Layout layout, int channels) {
  const double gain =
      std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
  const double half_range = std::floor(200 / gain);
  return {layout, size, channels, noise(128 - half_range, 128 + half_range)};
}

/// Tries the general filter with OpenCV's weights, and then `more`.
inline void derivative(Bench& bench, int channels, const std::string& title,
                       const std::string& axes, const Weights& weights,
                       const std::function<void(Filters<Npp8u>&, Filters<Npp8u, Npp16s>&)>& more) {
  const Image<Npp8u> src = within_gain_of(weights, bench.layout, channels);
  const Pixels exact = reference::filter(src.pixels, weights);
  Filters bytes(bench, src, title, axes, {exact});
  Filters<Npp8u, Npp16s> shorts(bench, src, title, axes, {exact, 0, Meaning::near});
  const auto taps = reversed<Npp32s>(weights);
  TRY_BOTH(bytes, Filter, 8u, taps.data, three, middle, /*nDivisor=*/1);
  more(bytes, shorts);
}

inline void derivatives(Bench& bench, int channels) {
  derivative(bench, channels, "Laplacian", "/ksize=3", {2, 0, 2, 0, -8, 0, 2, 0, 2},
             [](Filters<Npp8u>& f, Filters<Npp8u, Npp16s>&) {
               const Weights npp{-1, -1, -1, -1, 8, -1, -1, -1, -1};
               f.expected = {reference::filter(f.src.pixels, npp), 0, Meaning::near};
               TRY_BOTH(f, FilterLaplace, 8u, NPP_MASK_SIZE_3_X_3);
             });
  derivative(bench, channels, "Sobel", "/ksize=3/dx=1/dy=1", {1, 0, -1, 0, 0, 0, -1, 0, 1},
             [](Filters<Npp8u>&, Filters<Npp8u, Npp16s>& f) {
               if (f.src.channels > 1) return;
               f.expected.pixels = reference::filter(f.src.pixels, {-1, 0, 1, 0, 0, 0, 1, 0, -1});
               f.bordered("FilterSobelCrossBorder", nppiFilterSobelCrossBorder_8u16s_C1R_Ctx,
                          NPP_MASK_SIZE_3_X_3);
               f.borderless("FilterSobelCross", nppiFilterSobelCross_8u16s_C1R_Ctx,
                            NPP_MASK_SIZE_3_X_3);
             });
  derivative(bench, channels, "Scharr", "/dx=1/dy=0", {-3, 0, 3, -10, 0, 10, -3, 0, 3},
             [](Filters<Npp8u>&, Filters<Npp8u, Npp16s>& f) {
               if (f.src.channels > 1) return;
               f.bordered("FilterScharrVertBorder", nppiFilterScharrVertBorder_8u16s_C1R_Ctx);
               f.borderless("FilterScharrVert", nppiFilterScharrVert_8u16s_C1R_Ctx);
             });
}

template <class T>
void morphology(Bench& bench, const Image<T>& src) {
  Filters erode(bench, src, "Erode", "/ksize=3", {reference::extreme(src.pixels, true)});
  Filters dilate(bench, src, "Dilate", "/ksize=3", {reference::extreme(src.pixels, false)});
  if constexpr (std::is_integral_v<T>) {
    TRY_BOTH(erode, Erode3x3, 8u);
    TRY_BOTH(erode, FilterMin, 8u, three, middle);
    TRY_BOTH(dilate, Dilate3x3, 8u);
    TRY_BOTH(dilate, FilterMax, 8u, three, middle);
  } else {
    TRY_BOTH(erode, Erode3x3, 32f);
    TRY_BOTH(erode, FilterMin, 32f, three, middle);
    TRY_BOTH(dilate, Dilate3x3, 32f);
    TRY_BOTH(dilate, FilterMax, 32f, three, middle);
  }
}

template <class T>
void gaussian(Bench& bench, const Image<T>& src) {
  Weights line{4, 13, 30, 51, 60, 51, 30, 13, 4};  // OpenCV's, for a sigma of 0
  for (double& each : line) each /= 256;
  const auto taps = reversed<Npp32f>(line);
  const Pixels exact = reference::filter(src.pixels, reference::outer(line, line));
  const double tolerance = std::is_integral_v<T> ? 1 : 0.001;
  // NPP's fixed 9x9 weights have this sigma, whatever its header says.
  const Expected fixed{reference::filter(src.pixels, reference::gaussian(9, 2.2)), tolerance,
                       Meaning::near};
  Filters f(bench, src, "GaussianBlur", "/ksize=9", {exact, tolerance});
  const Image<T> between(bench.layout, size, src.channels);
  // Each pass truncates bytes.
  const auto two_passes = [&](auto across, auto down) {
    bench.time(f.name, "FilterRow+FilterColumn", f.dst, {exact, 2 * tolerance}, [&] {
      const NppStatus first = across(src.data, src.step, between.data, between.step, size,
                                     taps.data, 9, 4, bench.context);
      return std::min(first, down(between.data, between.step, f.dst.data, f.dst.step, size,
                                  taps.data, 9, 4, bench.context));
    });
  };
  if constexpr (std::is_integral_v<T>) {
    two_passes(BY_CHANNELS(src, nppiFilterRow32f_8u), BY_CHANNELS(src, nppiFilterColumn32f_8u));
    TRY_BOTH(f, FilterGaussAdvanced, 8u, 9, taps.data);
    f.expected = fixed;
    TRY_BOTH(f, FilterGauss, 8u, NPP_MASK_SIZE_9_X_9);
  } else {
    two_passes(BY_CHANNELS(src, nppiFilterRow_32f), BY_CHANNELS(src, nppiFilterColumn_32f));
    TRY_BOTH(f, FilterGaussAdvanced, 32f, 9, taps.data);
    f.expected = fixed;
    TRY_BOTH(f, FilterGauss, 32f, NPP_MASK_SIZE_9_X_9);
  }
}

inline void bilateral(Bench& bench, const Image<Npp8u>& src) {
  constexpr float variance = 50 * 50;
  for (const int d : {5, 7, 15}) {
    Filters f(bench, src, "Bilateral", "/d=" + std::to_string(d),
              {reference::bilateral(src.pixels, d / 2, variance), 1, Meaning::near});
    f.bordered("FilterBilateralGaussBorder",
               src.channels == 1 ? nppiFilterBilateralGaussBorder_8u_C1R_Ctx
                                 : nppiFilterBilateralGaussBorder_8u_C3R_Ctx,
               d / 2, 1, variance, variance);
  }
}

inline void harris(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp32f> dst(bench.layout, size, 1);
  int bytes = 0;
  nppiFilterHarrisCornersBorderGetBufferSize(size, &bytes);
  const Image<Npp8u> scratch(Layout::packed, {4096, bytes / 4096 + 1}, 1);
  const auto scale = static_cast<float>(std::pow(16 * 5 * 255, -4));  // OpenCV's
  const Expected expected{reference::harris(src.pixels, 0.1, scale), 1e-5, Meaning::near};
  bench.time(workload("cornerHarris", src, "/blockSize=5/ksize=7"), "FilterHarrisCornersBorder",
             dst, expected, [&] {
               return nppiFilterHarrisCornersBorder_8u32f_C1R_Ctx(
                   src.data, src.step, size, origin, dst.data, dst.step, size, NPP_FILTER_SOBEL,
                   NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_5_X_5, 0.1F, scale, border, scratch.data,
                   bench.context);
             });
}

/// Bytes are matched with norms and floats without, as in cases/template_matching.cpp.
template <class T>
void templates(Bench& bench, const Image<T>& src) {
  constexpr bool normed = std::is_integral_v<T>;
  for (const int k : {5, 25}) {
    const Image<T> patch(bench.layout, {k, k}, 1, noise(0, 256, 1));
    Weights weights;
    for (int i = 0; i < k * k; ++i) weights.push_back(patch.pixels(i % k, i / k, 0));
    const Image<Npp32f> dst(bench.layout, {size.width - k + 1, size.height - k + 1}, 1);
    const std::string name =
        workload("matchTemplate", src,
                 (normed ? "/method=ccorr_normed/template=" : "/method=ccorr/template=") +
                     std::to_string(k));
    // 1e-5 of the largest result there can be.
    const Expected expected =
        normed ? Expected{reference::correlate_normed(src.pixels, weights), 1e-5}
               : Expected{reference::correlate(src.pixels, weights, 0), 1e-5 * 256 * 256 * k * k};
    const auto match = [&](const char* title, auto function) {
      bench.time(name, title, dst, expected, [&] {
        return function(src.data, src.step, size, patch.data, patch.step, patch.size, dst.data,
                        dst.step, bench.context);
      });
    };
    if constexpr (normed) {
      match("CrossCorrValid_Norm", nppiCrossCorrValid_Norm_8u32f_C1R_Ctx);
    } else {
      match("CrossCorrValid", nppiCrossCorrValid_32f_C1R_Ctx);
      const auto taps = reversed<Npp32f>(weights);
      bench.time(name, "Filter", dst, expected, [&] {
        return nppiFilter_32f_C1R_Ctx(src.data, src.step, dst.data, dst.step, dst.size, taps.data,
                                      patch.size, {k - 1, k - 1}, bench.context);
      });
    }
  }
}

}  // namespace peer
