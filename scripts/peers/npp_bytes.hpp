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
    BY_CHANNELS(src, nppiFilterMedianBorderGetBufferSize_8u)
    (size, window, &bytes, border, bench.context);
    const Image<Npp8u> room = scratch_of(bytes);
    Filters f(bench, src, "MedianBlur", "/ksize=" + std::to_string(k),
              {reference::median(src.pixels, k)});
    f.borderless("FilterMedian", BY_CHANNELS(src, nppiFilterMedian_8u), window,
                 NppiPoint{k / 2, k / 2}, scratch.data);
    f.bordered("FilterMedianBorder", BY_CHANNELS(src, nppiFilterMedianBorder_8u), window,
               NppiPoint{k / 2, k / 2}, room.data);
  }
}

/// NPP follows a weak edge for one pixel only, in three passes over the image, so noise serves.
inline void canny(Bench& bench, const Image<Npp8u>& src) {
  int bytes = 0;
  nppiFilterCannyBorderGetBufferSize(size, &bytes);
  const Image<Npp8u> scratch = scratch_of(bytes);
  const Image<Npp8u> dst(bench.layout, size, 1);
  bench.time(workload("Canny", src), "FilterCannyBorder", dst,
             {reference::sure_edges(src.pixels, 100), 0, Meaning::near}, [&] {
               return nppiFilterCannyBorder_8u_C1R_Ctx(
                   src.data, src.step, size, origin, dst.data, dst.step, size, NPP_FILTER_SOBEL,
                   NPP_MASK_SIZE_3_X_3, 50, 100, nppiNormL1, border, scratch.data, bench.context);
             });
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

/// The matrix's last column is added to luma and chroma first.
inline void from_nv12(Bench& bench) {
  const Image<Npp8u> src(bench.layout, {size.width, size.height / 2 * 3}, 1, noise(104, 152));
  const Image<Npp8u> dst(bench.layout, size, 3);
  static constexpr float twist[3][4]{
      {1.164F, 2.018F, 0, -16}, {1.164F, -0.391F, -0.813F, -128}, {1.164F, 0, 1.596F, -128}};
  const auto converted = [&](double gain, double black, std::array<double, 4> weights) -> Pixels {
    return [=, &src](int x, int y, int c) {
      const auto chroma = [&](int i) {
        return src.pixels(x - x % 2 + i, size.height + y / 2, 0) - 128;
      };
      const std::array colours{weights[0] * chroma(0),
                               weights[1] * chroma(0) + weights[2] * chroma(1),
                               weights[3] * chroma(1)};
      return gain * (src.pixels(x, y, 0) - black) + colours.at(c);
    };
  };
  const std::array<const Npp8u*, 2> planes{src.data, src.row(size.height)};
  std::array steps{src.step, src.step};
  const std::string name = workload("cvtColor", src, "/code=YUV2BGR_NV12");
  bench.time(name, "NV12ToRGB_ColorTwist32f", dst,
             {converted(1.164, 16, {2.018, -0.391, -0.813, 1.596}), 1}, [&] {
               return nppiNV12ToRGB_8u_ColorTwist32f_P2C3R_Ctx(
                   planes.data(), steps.data(), dst.data, dst.step, size, twist, bench.context);
             });
  bench.time(name, "NV12ToBGR", dst,
             {converted(1, 0, {2.032, -0.394, -0.581, 1.140}), 1, Meaning::near}, [&] {
               return nppiNV12ToBGR_8u_P2C3R_Ctx(planes.data(), src.step, dst.data, dst.step, size,
                                                 bench.context);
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
