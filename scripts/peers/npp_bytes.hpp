// NPP's ways of doing the workloads on the levels and colours of bytes.
#pragma once

#include "npp_filters.hpp"

namespace peer {

/// `bytes` of device memory.
inline Image<Npp8u> scratch_of(std::size_t bytes) {
  return {Layout::packed, {4096, static_cast<int>(bytes / 4096 + 1)}, 1};
}

inline void median(Bench& bench, const Image<Npp8u>& src) {
  for (const int k : {3, 5}) {
    const NppiSize window{k, k};
    Npp32u bytes = 0;
    BY_CHANNELS(src, nppiFilterMedianGetBufferSize_8u)(size, window, &bytes, bench.context);
    const Image<Npp8u> scratch = scratch_of(bytes);
    Filters f(bench, src, "MedianBlur", "/ksize=" + std::to_string(k),
              {reference::median(src.pixels, k)});
    f.borderless("FilterMedian", BY_CHANNELS(src, nppiFilterMedian_8u), window,
                 NppiPoint{k / 2, k / 2}, scratch.data);
  }
}

inline void large_blur(Bench& bench, const Image<Npp8u>& src) {
  const Pixels means = reference::filter(src.pixels, Weights(31 * 31, 1.0 / (31 * 31)));
  Filters f(bench, src, "Blur", "/ksize=31", {means, 1});
  TRY_BOTH(f, FilterBox, 8u, NppiSize{31, 31}, NppiPoint{15, 15});
}

/// NPP does not round the mean, so a pixel within a level of the threshold may go either way.
inline void adaptive_threshold(Bench& bench, const Image<Npp8u>& src) {
  const Pixels means = reference::filter(src.pixels, Weights(121, 1.0 / 121));
  const Pixels passed = [&](int x, int y, int c) {
    const double above = src.pixels(x, y, c) - (means(x, y, c) - 2);
    return std::abs(above) <= 1 ? reference::undefined : above > 0 ? 255 : 0;
  };
  Filters f(bench, src, "AdaptiveThreshold", "/method=mean", {passed});
  f.bordered("FilterThresholdAdaptiveBoxBorder", nppiFilterThresholdAdaptiveBoxBorder_8u_C1R_Ctx,
             NppiSize{11, 11}, 2.0F, 255, 0);
}

/// Its lines are as long as those of OpenCV's ellipse.
inline void elliptic_morphology(Bench& bench, const Image<Npp8u>& src) {
  Weights ellipse;
  for (int i = 0; i < 225; ++i)
    ellipse.push_back(std::abs(i % 15 - 7) <= std::round(std::sqrt(49 - std::pow(i / 15 - 7, 2))));
  const auto mask = reversed<Npp8u>(ellipse);
  const char* axes = "/ksize=15/shape=ellipse";
  Filters erode(bench, src, "Erode", axes, {reference::extreme(src.pixels, true, ellipse)});
  TRY_BOTH(erode, Erode, 8u, mask.data, NppiSize{15, 15}, NppiPoint{7, 7});
  Filters dilate(bench, src, "Dilate", axes, {reference::extreme(src.pixels, false, ellipse)});
  TRY_BOTH(dilate, Dilate, 8u, mask.data, NppiSize{15, 15}, NppiPoint{7, 7});
}

inline void histogram(Bench& bench, const Image<Npp8u>& src) {
  std::vector<int> counts(257);
  for (int i = 0; i < size.width * size.height; ++i)
    ++counts[static_cast<int>(src.pixels(i % size.width, i / size.width, 0))];
  std::size_t bytes = 0;
  nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(size, 257, &bytes, bench.context);
  const Image<Npp8u> scratch = scratch_of(bytes);
  const Image<Npp32s> dst(Layout::packed, {256, 1}, 1);
  bench.time(workload("CalcHist", src), "HistogramEven", dst,
             {[&](int x, int, int) { return counts[x]; }}, [&] {
               return nppiHistogramEven_8u_C1R_Ctx(src.data, src.step, size, dst.data, 257, 0, 256,
                                                   scratch.data, bench.context);
             });
  const Image<Npp32s> levels(Layout::packed, {257, 1}, 1, [](int x, int, int) { return x; });
  nppiHistogramRangeGetBufferSize_8u_C1R_Ctx(size, 257, &bytes, bench.context);
  const Image<Npp8u> room = scratch_of(bytes);
  bench.time(workload("CalcHist", src), "HistogramRange", dst,
             {[&](int x, int, int) { return counts[x]; }}, [&] {
               return nppiHistogramRange_8u_C1R_Ctx(src.data, src.step, size, dst.data, levels.data,
                                                    257, room.data, bench.context);
             });
}

/// NPP takes green along an edge, so only red and blue are OpenCV's, and checked.
inline void demosaic(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp8u> dst(bench.layout, size, 3);
  const Pixels wanted = [&](int x, int y, int c) {
    const Pixels sites = [&](int i, int j, int) {
      return i % 2 == c / 2 && j % 2 == c / 2 ? src.pixels(i, j, 0) : 0;
    };
    return c == 1
               ? reference::undefined
               : reference::filter(sites, reference::outer({0.5, 1, 0.5}, {0.5, 1, 0.5}))(x, y, 0);
  };
  bench.time(workload("Demosaic", src, "/method=bilinear"), "CFAToRGB", dst,
             {wanted, 1, Meaning::near}, [&] {
               return nppiCFAToRGB_8u_C1C3R_Ctx(src.data, src.step, size, src.rect(), dst.data,
                                                dst.step, NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED,
                                                bench.context);
             });
}

/// The matrix takes luma and chroma as they are, so its last column holds their offsets.
inline void from_nv12(Bench& bench) {
  const Image<Npp8u> src(bench.layout, {size.width, size.height / 2 * 3}, 1, noise(104, 152));
  const Image<Npp8u> dst(bench.layout, size, 3);
  static constexpr float twist[3][4]{{1.164F, 2.018F, 0, -276.93F},
                                     {1.164F, -0.391F, -0.813F, 135.49F},
                                     {1.164F, 0, 1.596F, -222.91F}};
  const Pixels wanted = [&](int x, int y, int c) {
    const auto chroma = [&](int i) { return src.pixels(x - x % 2 + i, size.height + y / 2, 0); };
    return twist[c][0] * src.pixels(x, y, 0) + twist[c][1] * chroma(0) + twist[c][2] * chroma(1) +
           twist[c][3];
  };
  const std::array<const Npp8u*, 2> planes{src.data, src.row(size.height)};
  std::array steps{src.step, src.step};
  bench.time(workload("cvtColor", src, "/code=YUV2BGR_NV12"), "NV12ToRGB_ColorTwist32f", dst,
             {wanted, 1}, [&] {
               return nppiNV12ToRGB_8u_ColorTwist32f_P2C3R_Ctx(
                   planes.data(), steps.data(), dst.data, dst.step, size, twist, bench.context);
             });
}

inline void from_bgr(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp8u> grey(bench.layout, size, 1);
  const std::array weights{0.114F, 0.587F, 0.299F};
  const Pixels greys = [&](int x, int y, int) {
    return weights[0] * src.pixels(x, y, 0) + weights[1] * src.pixels(x, y, 1) +
           weights[2] * src.pixels(x, y, 2);
  };
  bench.time(workload("cvtColor", src, "/code=BGR2GRAY"), "ColorToGray", grey, {greys, 1}, [&] {
    return nppiColorToGray_8u_C3C1R_Ctx(src.data, src.step, grey.data, grey.step, size,
                                        weights.data(), bench.context);
  });
  Filters f(bench, src, "cvtColor", "/code=BGR2HSV",
            {reference::hsv(src.pixels), 1, Meaning::near});
  f.borderless("RGBToHSV", nppiRGBToHSV_8u_C3R_Ctx);
}

}  // namespace peer
