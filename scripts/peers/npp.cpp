// Times NVIDIA's NPP on oclperf's workloads at 4000x4000, and prints a CSV. It does not check NPP's
// results. docs/h100.md says where NPP's operations differ from OpenCV's.

#include <array>
#include <cmath>

#include "npp_bench.hpp"

namespace peer {
namespace {

constexpr int side = 4000;
constexpr NppiSize size{side, side};
constexpr NppiPoint origin{0, 0};
constexpr NppiBorderType border = NPP_BORDER_REPLICATE;

/// One type's source and result, and the start of its workloads' names.
template <class T>
struct Pair {
  Pair(Bench& timer, const char* type_name, int count)
      : bench(timer), type(type_name), channels(count), src(size, count), dst(size, count) {}

  void time(const std::string& name, const std::string& axes,
            const std::function<NppStatus()>& call) {
    bench.time(name + "/size=4000x4000/type=" + type + axes, call);
  }

  /// For the functions whose arguments differ only after the region.
  template <class Function, class... Rest>
  void filter(const std::string& name, const std::string& axes, Function function, Rest... rest) {
    time(name, axes, [&] {
      return function(src.data, src.step, size, origin, dst.data, dst.step, size, rest..., border,
                      bench.context);
    });
  }

  Bench& bench;
  std::string type;
  int channels;
  Image<T> src;
  Image<T> dst;
};

using Bytes = Pair<Npp8u>;

#define BY_CHANNELS(pair, name) ((pair).channels == 1 ? name##_C1R_Ctx : name##_C4R_Ctx)

void filters(Bytes& p) {
  p.filter("Blur", "/ksize=3", BY_CHANNELS(p, nppiFilterBoxBorder_8u), NppiSize{3, 3},
           NppiPoint{1, 1});
  p.filter("Laplacian", "/ksize=3", BY_CHANNELS(p, nppiFilterLaplaceBorder_8u),
           NPP_MASK_SIZE_3_X_3);
  p.filter("Sobel", "/ksize=3/dx=1/dy=1", BY_CHANNELS(p, nppiFilterSobelHorizBorder_8u));
  p.filter("Erode", "/ksize=3", BY_CHANNELS(p, nppiErode3x3Border_8u));
  p.filter("Dilate", "/ksize=3", BY_CHANNELS(p, nppiDilate3x3Border_8u));
  p.filter("GaussianBlur", "/ksize=9", BY_CHANNELS(p, nppiFilterGaussBorder_8u),
           NPP_MASK_SIZE_9_X_9);
  for (const int k : {3, 7, 15}) {
    const Image<Npp32f> weights({k, k}, 1, [=](int, int) { return 1.0F / (k * k); });
    p.filter("filter2D", "/ksize=" + std::to_string(k), BY_CHANNELS(p, nppiFilterBorder32f_8u),
             weights.data, NppiSize{k, k}, NppiPoint{k / 2, k / 2});
  }
}

void filters(Pair<Npp32f>& p) {
  p.filter("Erode", "/ksize=3", BY_CHANNELS(p, nppiErode3x3Border_32f));
  p.filter("Dilate", "/ksize=3", BY_CHANNELS(p, nppiDilate3x3Border_32f));
  p.filter("GaussianBlur", "/ksize=9", BY_CHANNELS(p, nppiFilterGaussBorder_32f),
           NPP_MASK_SIZE_9_X_9);
}

void geometry(Bytes& p) {
  const auto& [src, dst] = std::tie(p.src, p.dst);
  const NppStreamContext& context = p.bench.context;
  for (const int to : {2 * side, side / 2}) {
    const Image<Npp8u> out({to, to}, p.channels);
    p.time("resize", to > side ? "/scale=2" : "/scale=0.5", [&] {
      return BY_CHANNELS(p, nppiResize_8u)(src.data, src.step, size, src.rect(), out.data, out.step,
                                           out.size, out.rect(), NPPI_INTER_LINEAR, context);
    });
  }
  const Image<Npp32f> xs(size, 1, [](int x, int) { return 0.75F * x + side / 8; });
  const Image<Npp32f> ys(size, 1, [](int, int y) { return 0.75F * y + side / 8; });
  p.time("remap", "", [&] {
    return BY_CHANNELS(p, nppiRemap_8u)(src.data, size, src.step, src.rect(), xs.data, xs.step,
                                        ys.data, ys.step, dst.data, dst.step, size,
                                        NPPI_INTER_LINEAR, context);
  });
  const Image<Npp8u> framed({side + 12, side + 12}, p.channels);
  const std::array<Npp8u, 4> fill{10, 20, 30, 40};
  p.time("CopyMakeBorder", "", [&] {
    return p.channels == 1
               ? nppiCopyConstBorder_8u_C1R_Ctx(src.data, src.step, size, framed.data, framed.step,
                                                framed.size, 7, 5, fill[0], context)
               : nppiCopyConstBorder_8u_C4R_Ctx(src.data, src.step, size, framed.data, framed.step,
                                                framed.size, 7, 5, fill.data(), context);
  });
  const double cosine = std::sqrt(0.75);
  const double matrix[3][3]{{cosine, -0.5, 100}, {0.5, cosine, -100}, {0.1 / side, 0.05 / side, 1}};
  for (const auto& [name, mode] : {std::pair("nearest", NPPI_INTER_NN),
                                   {"linear", NPPI_INTER_LINEAR},
                                   {"cubic", NPPI_INTER_CUBIC}}) {
    const auto warp = [&](const char* title, auto function) {
      p.time(title, std::string("/interp=") + name, [&] {
        return function(src.data, size, src.step, src.rect(), dst.data, dst.step, dst.rect(),
                        matrix, mode, context);
      });
    };
    warp("WarpAffine", BY_CHANNELS(p, nppiWarpAffine_8u));
    warp("WarpPerspective", BY_CHANNELS(p, nppiWarpPerspective_8u));
  }
}

void grey_only(Bytes& p) {
  const Image<Npp8u>& src = p.src;
  const NppStreamContext& context = p.bench.context;
  const Image<Npp16s> slopes(size, 1);
  p.time("Scharr", "/dx=1/dy=0", [&] {
    return nppiFilterScharrVertBorder_8u16s_C1R_Ctx(src.data, src.step, size, origin, slopes.data,
                                                    slopes.step, size, border, context);
  });
  const Image<Npp32s> sums({side + 1, side + 1}, 1);
  p.time("integral", "", [&] {
    return nppiIntegral_8u32s_C1R_Ctx(src.data, src.step, sums.data, sums.step, size, 0, context);
  });
  const Image<Npp32f> binomial({5, 1}, 1, [](int x, int) {
    return std::array{1, 4, 6, 4, 1}.at(x) / 16.0F;
  });
  const auto pyramid = [&](const char* title, auto function, int to) {
    const Image<Npp8u> out({to, to}, 1);
    p.time(title, "", [&] {
      return function(src.data, src.step, size, origin, out.data, out.step, out.size, 2.0F, 5,
                      binomial.data, NPP_BORDER_MIRROR, context);
    });
  };
  pyramid("pyrDown", nppiFilterGaussPyramidLayerDownBorder_8u_C1R_Ctx, side / 2);
  pyramid("pyrUp", nppiFilterGaussPyramidLayerUpBorder_8u_C1R_Ctx, side * 2);
  const Image<Npp32f> measure(size, 1);
  int scratch_bytes = 0;
  nppiFilterHarrisCornersBorderGetBufferSize(size, &scratch_bytes);
  const Image<Npp8u> scratch({scratch_bytes, 1}, 1);
  p.time("cornerHarris", "/blockSize=5/ksize=7", [&] {
    return nppiFilterHarrisCornersBorder_8u32f_C1R_Ctx(
        src.data, src.step, size, origin, measure.data, measure.step, size, NPP_FILTER_SOBEL,
        NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_5_X_5, 0.1F, 1.0F, border, scratch.data, context);
  });
}

template <class T, class Function>
void templates(Pair<T>& p, const std::string& method, Function function) {
  for (const int k : {5, 25}) {
    const Image<T> patch({k, k}, 1);
    const Image<Npp32f> out({side - k + 1, side - k + 1}, 1);
    p.time("matchTemplate", "/method=" + method + "/template=" + std::to_string(k), [&] {
      return function(p.src.data, p.src.step, size, patch.data, patch.step, patch.size, out.data,
                      out.step, p.bench.context);
    });
  }
}

template <class Function>
void bilateral(Bytes& p, Function function) {
  for (const int d : {5, 7, 15}) {
    p.filter("Bilateral", "/d=" + std::to_string(d), function, d / 2, 1, 2500.0F, 2500.0F);
  }
}

void colour(Bytes& p) {
  bilateral(p, nppiFilterBilateralGaussBorder_8u_C3R_Ctx);
  constexpr int area = side * side;
  std::array planes{p.dst.data, p.dst.data + area, p.dst.data + area / 4 * 5};
  std::array steps{side, side / 2, side / 2};
  p.time("NV12", "/chroma=average", [&] {
    return nppiBGRToYCbCr420_8u_C3P3R_Ctx(p.src.data, p.src.step, planes.data(), steps.data(), size,
                                          p.bench.context);
  });
}

void run() {
  Bench bench;
  for (const int channels : {1, 4}) {
    Bytes bytes(bench, channels == 1 ? "8UC1" : "8UC4", channels);
    Pair<Npp32f> floats(bench, channels == 1 ? "32FC1" : "32FC4", channels);
    filters(bytes);
    filters(floats);
    geometry(bytes);
    if (channels > 1) continue;
    grey_only(bytes);
    bilateral(bytes, nppiFilterBilateralGaussBorder_8u_C1R_Ctx);
    templates(floats, "ccorr", nppiCrossCorrValid_32f_C1R_Ctx);
    templates(bytes, "ccorr_normed", nppiCrossCorrValid_Norm_8u32f_C1R_Ctx);
  }
  Bytes bgr(bench, "8UC3", 3);
  colour(bgr);
}

}  // namespace
}  // namespace peer

int main() try {
  peer::run();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "npp: %s\n", error.what());
  return 1;
}
