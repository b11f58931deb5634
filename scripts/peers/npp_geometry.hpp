// NPP's ways of doing the workloads that move pixels or change an image's size.
#pragma once

#include "npp_bench.hpp"
#include "npp_reference.hpp"

namespace peer {

/// nppiResize is no faster, and at a half it samples other positions than OpenCV does.
inline void resize(Bench& bench, const Image<Npp8u>& src) {
  for (const double scale : {2.0, 0.5}) {
    const NppiSize to{static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)};
    const Image<Npp8u> dst(bench.layout, to, src.channels);
    const reference::Map centres = [=](int x, int y) {
      return reference::Point{(x + 0.5) / scale - 0.5, (y + 0.5) / scale - 0.5};
    };
    const auto by_mode = [&](const std::string& axes, int mode, reference::Interpolation weight,
                             Meaning meaning) {
      const Expected expected{reference::resample(src.pixels, size, centres, weight), 1, meaning};
      bench.time(workload("resize", src, "/scale=" + text_of(scale) + axes), "ResizeSqrPixel", dst,
                 expected, [&] {
                   return BY_CHANNELS(src, nppiResizeSqrPixel_8u)(
                       src.data, size, src.step, src.rect(), dst.data, dst.step, dst.rect(), scale,
                       scale, 0, 0, mode, bench.context);
                 });
    };
    by_mode("", NPPI_INTER_LINEAR, reference::linear, Meaning::same);
    if (src.channels != 3) continue;
    by_mode("/interp=cubic", NPPI_INTER_CUBIC, reference::lagrange, Meaning::near);
    // By area, a doubling repeats each pixel, and a halving is linear.
    by_mode("/interp=area", scale > 1 ? NPPI_INTER_NN : NPPI_INTER_LINEAR,
            scale > 1 ? reference::nearest : reference::linear, Meaning::same);
  }
}

inline void remap(Bench& bench, const Image<Npp8u>& src) {
  const reference::Map map = [](int x, int y) {
    return reference::Point{0.75 * x + size.width / 8, 0.75 * y + size.height / 8};
  };
  const Image<Npp32f> xs(bench.layout, size, 1, [=](int x, int y, int) { return map(x, y)[0]; });
  const Image<Npp32f> ys(bench.layout, size, 1, [=](int x, int y, int) { return map(x, y)[1]; });
  const Image<Npp8u> dst(bench.layout, size, src.channels);
  const Expected expected{reference::resample(src.pixels, size, map, reference::linear), 1};
  bench.time(workload("remap", src), "Remap", dst, expected, [&] {
    return BY_CHANNELS(src, nppiRemap_8u)(src.data, size, src.step, src.rect(), xs.data, xs.step,
                                          ys.data, ys.step, dst.data, dst.step, size,
                                          NPPI_INTER_LINEAR, bench.context);
  });
}

inline void make_border(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp8u> dst(bench.layout, {size.width + 12, size.height + 12}, src.channels);
  const std::array<Npp8u, 4> fill{10, 20, 30, 40};
  const Expected expected{[&](int x, int y, int c) { return src.pixels(x - 5, y - 7, c); }};
  bench.time(workload("CopyMakeBorder", src), "CopyConstBorder", dst, expected, [&] {
    return src.channels == 1
               ? nppiCopyConstBorder_8u_C1R_Ctx(src.data, src.step, size, dst.data, dst.step,
                                                dst.size, 7, 5, fill[0], bench.context)
               : nppiCopyConstBorder_8u_C4R_Ctx(src.data, src.step, size, dst.data, dst.step,
                                                dst.size, 7, 5, fill.data(), bench.context);
  });
}

/// The matrices are those of cases/warps.cpp.
inline void warps(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp8u> dst(bench.layout, size, src.channels);
  const auto warp = [&](const char* title, auto function, double tilt) {
    const double cosine = std::sqrt(0.75);
    const double shift = std::min(100.0, std::min(size.width, size.height) / 10.0);
    const reference::Matrix forward{{cosine, -0.5, shift},
                                    {0.5, cosine, -shift},
                                    {tilt / size.width, tilt / 2 / size.height, 1}};
    const auto by_mode = [&](const std::string& interp, int mode, reference::Interpolation weight,
                             double tolerance, Meaning meaning) {
      const Pixels wanted =
          reference::resample(src.pixels, size, reference::inverse_of(forward), weight);
      bench.time(workload(title, src, "/interp=" + interp), title, dst,
                 {wanted, tolerance, meaning}, [&] {
                   return function(src.data, size, src.step, src.rect(), dst.data, dst.step,
                                   dst.rect(), forward, mode, bench.context);
                 });
    };
    by_mode("nearest", NPPI_INTER_NN, reference::nearest, 0, Meaning::same);
    by_mode("linear", NPPI_INTER_LINEAR, reference::linear, 1, Meaning::same);
    by_mode("cubic", NPPI_INTER_CUBIC, reference::lagrange, 1, Meaning::near);
  };
  warp("WarpAffine", BY_CHANNELS(src, nppiWarpAffine_8u), 0);
  warp("WarpPerspective", BY_CHANNELS(src, nppiWarpPerspective_8u), 0.1);
}

inline void pyr_down(Bench& bench, const Image<Npp8u>& src) {
  const auto taps = reversed<Npp32f>(reference::binomial);
  const Image<Npp8u> dst(bench.layout, {size.width / 2, size.height / 2}, 1);
  const Expected expected{reference::pyr_down(src.pixels), 1};
  bench.time(workload("pyrDown", src), "FilterGaussPyramidLayerDownBorder", dst, expected, [&] {
    return nppiFilterGaussPyramidLayerDownBorder_8u_C1R_Ctx(
        src.data, src.step, size, origin, dst.data, dst.step, dst.size, 2.0F, 5, taps.data,
        NPP_BORDER_MIRROR, bench.context);
  });
}

/// Linear doubling that keeps the source's pixels at even positions, then weights of 1, 2, 1, is
/// OpenCV's pyrUp. nppiFilterGaussPyramidLayerUpBorder is another operation, and far slower.
inline void pyr_up(Bench& bench, const Image<Npp8u>& src) {
  const auto taps = reversed<Npp32s>(reference::outer({1, 2, 1}, {1, 2, 1}));
  const Image<Npp8u> dst(bench.layout, {size.width * 2, size.height * 2}, 1);
  const Image<Npp8u> doubled(bench.layout, dst.size, 1);
  const Expected expected{reference::pyr_up(src.pixels), 1};
  bench.time(workload("pyrUp", src), "ResizeSqrPixel+Filter", dst, expected, [&] {
    const NppStatus first = nppiResizeSqrPixel_8u_C1R_Ctx(
        src.data, size, src.step, src.rect(), doubled.data, doubled.step, doubled.rect(), 2, 2,
        -0.5, -0.5, NPPI_INTER_LINEAR, bench.context);
    return std::min(first,
                    nppiFilter_8u_C1R_Ctx(doubled.data, doubled.step, dst.data, dst.step, dst.size,
                                          taps.data, {3, 3}, {1, 1}, 16, bench.context));
  });
}

}  // namespace peer
