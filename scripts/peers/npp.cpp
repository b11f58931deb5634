// Checks and times NVIDIA's NPP on oclperf's workloads at one size, into a folder's npp.csv and
// npp_trials.csv. docs/h100.md says how, and where NPP's operations differ from OpenCV's.

#include "npp_bytes.hpp"
#include "npp_geometry.hpp"

namespace peer {
namespace {

void integral(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp32s> dst(bench.layout, {size.width + 1, size.height + 1}, 1);
  const Expected expected{reference::integral(src.pixels, size)};
  bench.time(workload("integral", src), "Integral", dst, expected, [&] {
    return nppiIntegral_8u32s_C1R_Ctx(src.data, src.step, dst.data, dst.step, size, 0,
                                      bench.context);
  });
}

/// The function is named for RGB, but its matrix can take the channels in any order.
void nv12(Bench& bench, const Image<Npp8u>& src) {
  const Image<Npp8u> dst(bench.layout, {size.width, size.height / 2 * 3}, 1);
  std::array planes{dst.data, dst.row(size.height)};
  std::array steps{dst.step, dst.step};
  const Expected expected{reference::nv12(src.pixels, size.height), 1};
  bench.time(
      workload("NV12", src, "/chroma=average"), "RGBToNV12_ColorTwist32f", dst, expected, [&] {
        return nppiRGBToNV12_8u_ColorTwist32f_C3P2R_Ctx(
            src.data, src.step, planes.data(), steps.data(), size, reference::bt601, bench.context);
      });
}

void try_everything(Bench& bench) {
  for (const int channels : {1, 4}) {
    const Image<Npp8u> bytes(bench.layout, size, channels, noise(0, 256));
    const Image<Npp32f> floats(bench.layout, size, channels, noise(0, 256));
    blur(bench, bytes);
    filter2d(bench, bytes);
    derivatives(bench, channels);
    morphology(bench, bytes);
    morphology(bench, floats);
    gaussian(bench, bytes);
    gaussian(bench, floats);
    resize(bench, bytes);
    remap(bench, bytes);
    make_border(bench, bytes);
    warps(bench, bytes);
    median(bench, bytes);
    if (channels > 1) continue;
    large_blur(bench, bytes);
    adaptive_threshold(bench, bytes);
    elliptic_morphology(bench, bytes);
    histogram(bench, bytes);
    demosaic(bench, bytes);
    canny(bench, bytes);
    bilateral(bench, bytes);
    harris(bench, bytes);
    integral(bench, bytes);
    pyr_down(bench, bytes);
    pyr_up(bench, bytes);
    templates(bench, bytes);
    templates(bench, floats);
  }
  const Image<Npp8u> bgr(bench.layout, size, 3, noise(0, 256));
  bilateral(bench, bgr);
  nv12(bench, bgr);
  from_bgr(bench, bgr);
  resize(bench, bgr);
  warps(bench, bgr);
  from_nv12(bench);
}

void run(const std::filesystem::path& folder) {
  Bench bench;
  std::printf("npp: an empty kernel takes %.4f ms\n", bench.clock.floor_ms());
  for (const Layout layout : {Layout::pitched, Layout::packed}) {
    bench.layout = layout;
    try_everything(bench);
  }
  write_trials(bench.trials, folder / "npp_trials.csv");
  write_best(bench.trials, folder / "npp.csv");
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) try {
  if (argc != 3 || std::sscanf(argv[2], "%dx%d", &peer::size.width, &peer::size.height) != 2)
    throw std::runtime_error("usage: npp FOLDER WIDTHxHEIGHT");
  peer::run(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "npp: %s\n", error.what());
  return 1;
}
