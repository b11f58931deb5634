// resize, pyrDown and pyrUp.

#include "embedded/enlarge.hpp"
#include "embedded/halve.hpp"
#include "kernels/common/strips.hpp"
#include "kernels/geometry/resample.hpp"

namespace oclperf::kernels {
namespace {

/// As octave.clh numbers them.
enum class OctaveFilter { linear, pyramid, cubic, nearest };

struct OctaveOptions {
  StripOptions strip;
  const char* name;
  OctaveFilter filter;

  void define(Macros& macros) const {
    strip.define(macros);
    macros("NAME", name)("FILTER", static_cast<int>(filter));
  }
};

/// Halves or doubles the image.
void change_octave(Call& call, std::string_view source, const char* name, OctaveFilter filter,
                   cv::Size size, int border, const StripConfig& config) {
  require((call.src.depth() == CV_8U || call.src.depth() == CV_32F) && call.src.channels() <= 4,
          "our kernel takes 8U and 32F with up to four channels");
  const cv::UMat dst = call.output(size, call.src.type());
  const Strips strips = plan_strips(call, dst, border, std::min(call.src.rows, dst.rows), config);
  call.launch(source, name, OctaveOptions{strips.options, name, filter}, strips.grid,
              reads(call.src), whole_extent(call.src, cv::BORDER_ISOLATED), writes(dst));
}

}  // namespace

void resize(cv::InputArray src, cv::OutputArray dst, cv::Size dsize, double fx, double fy,
            int interpolation) {
  const auto native = [&](Call& call) {
    const cv::Size from = call.src.size();
    cv::Size size = dsize;
    cv::Vec2d scale(1.0 * size.width / from.width, 1.0 * size.height / from.height);
    if (dsize.empty()) {
      require(fx > 0 && fy > 0 && fx * from.width < 1e9 && fy * from.height < 1e9,
              "the scale gives no size");
      scale = {fx, fy};
      size = {cvRound(from.width * fx), cvRound(from.height * fy)};
    }
    if (size == from) scale = {1, 1};  // OpenCV then copies
    const bool halves = scale == cv::Vec2d(0.5, 0.5);
    const bool doubles = scale == cv::Vec2d(2, 2);
    const bool cubic = interpolation == cv::INTER_CUBIC;
    const bool repeats =
        doubles && (interpolation == cv::INTER_AREA || interpolation == cv::INTER_NEAREST);
    require(interpolation == cv::INTER_LINEAR || cubic || repeats ||
                (interpolation == cv::INTER_AREA && std::max(scale[0], scale[1]) <= 1),
            "our resize is linear or cubic; by area it reduces or doubles");
    constexpr std::array words{"nearest", "linear", "cubic", "area"};
    call.identify("resize", {{"scale", scale[0]}, {"interp", words.at(interpolation)}});
    const OctaveFilter filter = cubic     ? OctaveFilter::cubic
                                : repeats ? OctaveFilter::nearest
                                          : OctaveFilter::linear;
    if (doubles) {
      change_octave(call, enlarge_source, "resize_double", filter, size, cv::BORDER_REPLICATE,
                    {.bytes = 8,
                     .halo_rows = cubic     ? 4
                                  : repeats ? 0
                                            : 2,
                     .most_resident_rows = 8});
    } else if (halves && from == size * 2) {
      change_octave(call, halve_source, "resize_half", filter, size, cv::BORDER_REPLICATE,
                    {.stride = 2, .halo_rows = cubic ? 1 : 0});
    } else {
      // OpenCV takes a linear half by area.
      resize_freely(call, size, scale, halves && !cubic ? cv::INTER_AREA : interpolation);
    }
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { cv::resize(from, dst, dsize, fx, fy, interpolation); });
}

void pyrDown(cv::InputArray src, cv::OutputArray dst, const cv::Size& dstsize, int borderType) {
  const auto native = [&](Call& call) {
    const cv::Size half = (call.src.size() + cv::Size(1, 1)) / 2;
    require(dstsize.empty() || dstsize == half, "our pyrDown gives only the default size");
    require(is_plain_border(borderType) && borderType != cv::BORDER_CONSTANT,
            "pyrDown does not have this border");
    call.identify("pyrDown");
    const bool wide =
        !call.limits.is_cpu && call.src.type() == CV_8UC4 && call.load() == Load::large;
    change_octave(call, halve_source, "pyr_down", OctaveFilter::pyramid, half, borderType,
                  {.bytes = wide ? 32 : 16, .stride = 2, .halo_rows = 2});
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { cv::pyrDown(from, dst, dstsize, borderType); });
}

void pyrUp(cv::InputArray src, cv::OutputArray dst, const cv::Size& dstsize, int borderType) {
  const auto native = [&](Call& call) {
    require(std::max(call.src.cols, call.src.rows) < 1 << 29, "the image is too large to double");
    const cv::Size twice = call.src.size() * 2;
    require(dstsize.empty() || dstsize == twice, "our pyrUp gives only the default size");
    require(borderType == cv::BORDER_DEFAULT, "pyrUp has only the default border");
    call.identify("pyrUp");
    change_octave(call, enlarge_source, "pyr_up", OctaveFilter::pyramid, twice, borderType,
                  {.bytes = 8, .halo_rows = 2, .most_resident_rows = 8});
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { cv::pyrUp(from, dst, dstsize, borderType); });
}

}  // namespace oclperf::kernels
