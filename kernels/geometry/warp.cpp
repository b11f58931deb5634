// warpAffine and warpPerspective.

#include "embedded/warp.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "embedded/warp_cols4.hpp"
#include "kernels/extras.hpp"
#include "kernels/geometry/resample.hpp"

namespace oclperf::kernels {
namespace {

/// As warp_map.clh declares it.
struct FixedMatrix {
  std::array<std::int64_t, 9> exact;
  std::array<float, 10> rough;
};

struct WarpOptions {
  ImageOptions image;
  const char* name;
  bool perspective;
  int taps;  ///< across and down: 1, 2 or 4
  bool exact_native_recip;
  bool ptx = false;
  int rows = 0;        ///< of a work-item; 0 in the plain kernel, which has no tile
  int box_pieces = 0;  ///< of 16 bytes, across the source's tile in local memory; 0 for none

  void define(Macros& macros) const {
    image.define(macros);
    macros("NAME", name)("PERSPECTIVE", perspective)("TAPS", taps)("EXACT_NATIVE_RECIP",
                                                                   exact_native_recip);
    macros.flush_subnormals()("PTX", ptx);
    if (rows > 0) macros("ROWS", rows)("BOX_PIECES", box_pieces)("BOX_LINES", box_rows);
  }

  static constexpr int box_rows = 64;
};

/// From output to source, worked out as OpenCV does it.
cv::Matx33d inverse_of(cv::InputArray matrix, bool perspective, bool is_inverse) {
  const cv::Mat given = matrix.getMat();
  require((given.type() == CV_32F || given.type() == CV_64F) &&
              given.size() == cv::Size(3, perspective ? 3 : 2),
          "the warp's matrix has another shape or type");
  cv::Matx33d m = cv::Matx33d::eye();
  cv::Mat rows(given.size(), CV_64F, m.val);
  given.convertTo(rows, CV_64F);
  if (is_inverse) return m;
  if (perspective) {
    cv::invert(rows, rows);
  } else {
    cv::invertAffineTransform(rows.clone(), rows);
  }
  return m;
}

class Warp {
 public:
  Warp(Call& call, cv::InputArray matrix, bool perspective, cv::Size size, int flags, int border,
       const cv::Scalar& fill)
      : call_(call),
        inverse_(inverse_of(matrix, perspective, (flags & cv::WARP_INVERSE_MAP) != 0)),
        perspective_(perspective),
        size_(size.empty() ? call.src.size() : size),
        interpolation_((flags & cv::INTER_MAX) == cv::INTER_AREA ? cv::INTER_LINEAR
                                                                 : flags & cv::INTER_MAX),
        border_(border) {
    require(interpolation_ <= cv::INTER_CUBIC, "our warps interpolate by nearest, linear or cubic");
    require(is_plain_border(border), "our warps do not have this border");
    const int type = call.src.type();
    require(type == CV_8UC1 || type == CV_8UC3 || type == CV_8UC4,
            "our warps take 8UC1, 8UC3 and 8UC4");
    require_short_sides(call.src.size());
    require_short_sides(size_);
    for (int c = 0; c < call.src.channels(); ++c) fill_.at(c) = cv::saturate_cast<uchar>(fill[c]);
    fixed_ = fixed_point();
  }

  void tiled() {
    constexpr std::array words{"nearest", "linear", "cubic"};
    call_.identify(perspective_ ? "WarpPerspective" : "WarpAffine",
                   {{"interp", words.at(interpolation_)}});
    const bool grey = call_.src.channels() == 1;
    const Load load = call_.load(size_);
    // About a megapixel on an H100.
    const bool light = load == Load::medium && size_.area() < 10'000 * call_.limits.compute_units;
    // There a box repays its staging only for three channels, or for grey in aligned rows.
    const bool boxed = light ? call_.src.channels() == 3 || (grey && row_alignment(call_.src) == 16)
                             : load != Load::small;
    if (interpolation_ == cv::INTER_NEAREST &&
        call_.tunable("boxed", boxed || call_.is_tuned({"rows"}) ? 1 : 0, {0, 1}) == 0)
      return unboxed();
    const bool short_walk = !grey || (light && interpolation_ != cv::INTER_CUBIC);
    const int wanted_rows = load == Load::small    ? (grey ? 2 : 1)
                            : short_walk           ? 2
                            : load == Load::medium ? 4
                                                   : 8;
    const int usual_rows = std::clamp(256 / call_.limits.largest_group, wanted_rows, 8);
    const int rows = call_.tunable("rows", usual_rows, {1, 2, 4, 8});
    const cv::Size group(8, 32 / rows);
    // The box holds the footprint of a 32x32 tile at any angle, and reduced by up to a fifth. An
    // odd number of pieces spreads its rows over the banks of local memory. Where a narrower one
    // does, occupancy is better.
    const bool narrow =
        (!perspective_ && 32 * (std::abs(inverse_(0, 0)) + std::abs(inverse_(0, 1))) <= 52) ||
        call_.limits.local_memory_bytes <= 17 * 16 * WarpOptions::box_rows;
    const cv::UMat dst = call_.output(size_, call_.src.type());
    WarpOptions options = options_for(dst, group, name());
    options.ptx = call_.uses_ptx();
    options.rows = rows;
    options.box_pieces = grey ? 5 : narrow ? 15 : 17;
    launch(warp_source, options, {divide_up(dst.cols, 4), divide_up(dst.rows, rows)}, dst);
  }

  void plain() {
    require(call_.src.type() == CV_8UC1, "cols4 takes 8UC1");
    const cv::Size group = call_.fitted({4, 32});
    require(group.area() >= 32, "cols4 needs a work-group of 32");
    const cv::UMat dst = call_.output(size_, CV_8UC1);
    launch(warp_cols4_source,
           options_for(dst, group, perspective_ ? "warp_perspective_cols4" : "warp_affine_cols4"),
           {divide_up(dst.cols, 4), dst.rows}, dst);
  }

 private:
  [[nodiscard]] const char* name() const {
    return perspective_ ? "warp_perspective" : "warp_affine";
  }

  void unboxed() {
    const cv::UMat dst = call_.output(size_, call_.src.type());
    const cv::Size group = call_.fitted(
        {call_.tunable("group_x", 8, {4, 8, 16}), call_.tunable("group_y", 16, {8, 16, 32})});
    WarpOptions options = options_for(dst, group, name());
    options.rows = 1;
    launch(warp_source, options, {divide_up(dst.cols, 4), dst.rows}, dst);
  }

  [[nodiscard]] FixedMatrix fixed_point() const {
    constexpr int overhang = 256;  // tiles reach past the image by less than this
    const cv::Matx33d& m = inverse_;
    const auto reach = [&](int row) {
      return std::abs(m(row, 0)) * (size_.width + overhang) +
             std::abs(m(row, 1)) * (size_.height + overhang) + std::abs(m(row, 2));
    };
    const double largest = std::max(reach(0), reach(1));
    require(std::isfinite(reach(0) + reach(1) + reach(2)), "the warp's matrix is not finite");
    int bits = 42;
    if (perspective_) {
      // The numerators, and the denominator times a 16-bit coordinate, must fit 62 bits.
      bits = 60 - std::ilogb(std::max({largest, reach(2) * 32768, 1e-100}));
    } else {
      require(largest < 1 << 21, "the warp's coordinates pass 2^21, as do OpenCV's own");
    }
    FixedMatrix matrix{};
    for (std::size_t i = 0; i < matrix.exact.size(); ++i) {
      matrix.exact[i] = std::llround(std::ldexp(m.val[i], bits));
      matrix.rough[i] = static_cast<float>(matrix.exact[i]);
    }
    return matrix;
  }

  [[nodiscard]] WarpOptions options_for(const cv::UMat& dst, cv::Size group,
                                        const char* name) const {
    return {.image = {call_.src, dst, border_, group},
            .name = name,
            .perspective = perspective_,
            .taps = interpolation_ == cv::INTER_CUBIC ? 4 : interpolation_ + 1,
            .exact_native_recip = call_.limits.is_nvidia};
  }

  void launch(std::string_view source, const WarpOptions& options, cv::Size items,
              const cv::UMat& dst) {
    call_.launch(source, options.name, options, {items, options.image.group}, reads(call_.src),
                 writes(dst), fixed_, fill_);
  }

  Call& call_;
  cv::Matx33d inverse_;
  bool perspective_;
  cv::Size size_;
  int interpolation_;
  int border_;
  std::array<std::uint8_t, 4> fill_{};
  FixedMatrix fixed_{};
};

}  // namespace

void warpAffine(cv::InputArray src, cv::OutputArray dst, cv::InputArray M, cv::Size dsize,
                int flags, int borderMode, const cv::Scalar& borderValue) {
  dispatch(
      src, dst,
      [&](Call& call) { Warp(call, M, false, dsize, flags, borderMode, borderValue).tiled(); },
      [&](cv::InputArray from) {
        cv::warpAffine(from, dst, M, dsize, flags, borderMode, borderValue);
      });
}

void warpPerspective(cv::InputArray src, cv::OutputArray dst, cv::InputArray M, cv::Size dsize,
                     int flags, int borderMode, const cv::Scalar& borderValue) {
  dispatch(
      src, dst,
      [&](Call& call) { Warp(call, M, true, dsize, flags, borderMode, borderValue).tiled(); },
      [&](cv::InputArray from) {
        cv::warpPerspective(from, dst, M, dsize, flags, borderMode, borderValue);
      });
}

void warp_cols4(const cv::UMat& src, cv::UMat& dst, cv::InputArray forward, int interpolation) {
  dispatch(src, dst, [&](Call& call) {
    Warp(call, forward, forward.rows() == 3, {}, interpolation, cv::BORDER_CONSTANT, {}).plain();
  });
}

}  // namespace oclperf::kernels
