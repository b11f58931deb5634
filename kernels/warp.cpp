#include "kernels/warp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <opencv2/imgproc.hpp>

#include "embedded/warp.hpp"
#include "embedded/warp_cols4.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

/// As warp_map.clh declares it.
struct Matrix {
  std::array<std::int64_t, 9> exact;
  std::array<float, 10> rough;
};

bool is_perspective(const cv::Matx33d& m) { return m(2, 0) != 0 || m(2, 1) != 0 || m(2, 2) != 1; }

Matrix fixed_point(const cv::Matx33d& m, cv::Size size) {
  constexpr int overhang = 256;  // tiles reach past the image by less than this
  const auto reach = [&](int row) {
    return std::abs(m(row, 0)) * (size.width + overhang) +
           std::abs(m(row, 1)) * (size.height + overhang) + std::abs(m(row, 2));
  };
  const double largest = std::max(reach(0), reach(1));
  require(std::isfinite(reach(0) + reach(1) + reach(2)), "the warp's matrix is not finite");
  int bits = 42;
  if (is_perspective(m)) {
    // The numerators, and the denominator times a 16-bit coordinate, must fit 62 bits.
    bits = 60 - std::ilogb(std::max({largest, reach(2) * 32768, 1e-100}));
  } else {
    require(largest < 1 << 21, "the warp's coordinates pass 2^21, as do OpenCV's own");
  }
  Matrix matrix{};
  for (std::size_t i = 0; i < matrix.exact.size(); ++i) {
    matrix.exact[i] = std::llround(std::ldexp(m.val[i], bits));
    matrix.rough[i] = static_cast<float>(matrix.exact[i]);
  }
  return matrix;
}

int taps_of(int interpolation) {
  require(interpolation >= cv::INTER_NEAREST && interpolation <= cv::INTER_CUBIC,
          "our warps interpolate by nearest, linear or cubic");
  return interpolation == cv::INTER_CUBIC ? 4 : interpolation + 1;
}

void launch(KernelSource source, const char* suffix, const std::string& own_options, Grid grid,
            const cv::UMat& src, const cv::UMat& dst, const WarpParams& params) {
  CV_Assert(dst.type() == src.type());
  const bool perspective = is_perspective(params.inverse);
  const std::string name = fmt::format("warp_{}{}", perspective ? "perspective" : "affine", suffix);
  const std::string options = fmt::format(
      "{} -DNAME={} -DPERSPECTIVE={:d} -DTAPS={} -DEXACT_NATIVE_RECIP={:d} -cl-denorms-are-zero {}",
      image_options(src, dst, params.border, grid.group), name, perspective,
      taps_of(params.interpolation), device_traits().is_nvidia, own_options);
  std::array<std::uint8_t, 4> fill{};
  for (int c = 0; c < src.channels(); ++c)
    fill.at(c) = cv::saturate_cast<uchar>(params.border_value[c]);
  Kernel(source, name, options)(grid, reads(apart_from(dst, src)), writes(dst),
                                fixed_point(params.inverse, dst.size()), fill);
}

}  // namespace

void warp(const cv::UMat& src, const cv::UMat& dst, const WarpParams& params) {
  require(src.type() == CV_8UC1 || src.type() == CV_8UC4, "our warps take 8UC1 and 8UC4");
  const bool grey = src.channels() == 1;
  const int rows = tunable("rows", grey ? 8 : 2, {1, 2, 4, 8});
  const cv::Size group(8, 32 / rows);
  // The box holds the footprint of a 32x32 tile at any angle, and reduced by up to a fifth. An odd
  // number of pieces spreads its lines over the banks of local memory. Where a narrower one does,
  // more work-groups run at once.
  const cv::Matx33d& m = params.inverse;
  const bool narrow = !is_perspective(m) && 32 * (std::abs(m(0, 0)) + std::abs(m(0, 1))) <= 52;
  const int pieces = narrow ? 15 : 17;
  const std::string options = fmt::format("{} -DROWS={} -DBOX_PIECES={} -DBOX_LINES=64",
                                          instruction_options(), rows, grey ? 5 : pieces);
  launch(warp_source, "", options, {{divide_up(dst.cols, 4), divide_up(dst.rows, rows)}, group},
         src, dst, params);
}

void warp_cols4(const cv::UMat& src, const cv::UMat& dst, const WarpParams& params) {
  require(src.type() == CV_8UC1 && params.border == cv::BORDER_CONSTANT,
          "cols4 takes 8UC1 and the constant border");
  launch(warp_cols4_source, "_cols4", "-DPTX=0", {{divide_up(dst.cols, 4), dst.rows}, {4, 32}}, src,
         dst, params);
}

}  // namespace oclperf::kernels
