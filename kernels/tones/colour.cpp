// cvtColor and demosaicing.

#include "embedded/colour.hpp"

#include <map>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

enum class ConversionKind { to_grey, to_hsv, from_nv12, demosaic };

struct Conversion {
  ConversionKind kind;
  int channels;  ///< of the result
  bool red_first = false;
  bool v_first = false;
  int argument = 0;  ///< the kernel's last
};

const Conversion& conversion_for(int code) {
  using enum ConversionKind;
  static const std::map<int, Conversion> conversions{
      {cv::COLOR_BGR2GRAY, {to_grey, 1}},
      {cv::COLOR_BGRA2GRAY, {to_grey, 1}},
      {cv::COLOR_RGB2GRAY, {to_grey, 1, true}},
      {cv::COLOR_RGBA2GRAY, {to_grey, 1, true}},
      {cv::COLOR_BGR2HSV, {to_hsv, 3, false, false, 180}},
      {cv::COLOR_RGB2HSV, {to_hsv, 3, true, false, 180}},
      {cv::COLOR_BGR2HSV_FULL, {to_hsv, 3, false, false, 256}},
      {cv::COLOR_RGB2HSV_FULL, {to_hsv, 3, true, false, 256}},
      {cv::COLOR_YUV2BGR_NV12, {from_nv12, 3}},
      {cv::COLOR_YUV2RGB_NV12, {from_nv12, 3, true}},
      {cv::COLOR_YUV2BGRA_NV12, {from_nv12, 4}},
      {cv::COLOR_YUV2RGBA_NV12, {from_nv12, 4, true}},
      {cv::COLOR_YUV2BGR_NV21, {from_nv12, 3, false, true}},
      {cv::COLOR_YUV2RGB_NV21, {from_nv12, 3, true, true}},
      {cv::COLOR_YUV2BGRA_NV21, {from_nv12, 4, false, true}},
      {cv::COLOR_YUV2RGBA_NV21, {from_nv12, 4, true, true}},
      {cv::COLOR_BayerBG2BGR, {demosaic, 3, false, false, 0}},
      {cv::COLOR_BayerGB2BGR, {demosaic, 3, false, false, 1}},
      {cv::COLOR_BayerRG2BGR, {demosaic, 3, false, false, 2}},
      {cv::COLOR_BayerGR2BGR, {demosaic, 3, false, false, 3}}};
  const auto found = conversions.find(code);
  require(found != conversions.end(), "we have no kernel for this conversion");
  return found->second;
}

struct ColourOptions {
  ImageOptions image;
  Conversion conversion;
  bool ptx;
  int pixels;  ///< of a work-item
  bool ragged;
  bool staged;

  void define(Macros& macros) const {
    image.define(macros);
    macros("CONVERSION", static_cast<int>(conversion.kind))("OUT_CN", conversion.channels);
    macros("RED_FIRST", conversion.red_first)("V_FIRST", conversion.v_first);
    macros("PTX", ptx)("PIXELS", pixels)("RAGGED", ragged)("STAGED", staged);
  }
};

/// The pixels of a work-item. A long run of colour that does not divide the row takes narrow
/// stores, which triples the time.
int usual_run(const Call& call, const cv::UMat& dst) {
  if (call.limits.is_cpu || call.load(dst.size()) == Load::small) return 4;
  if (dst.cols % 16 == 0 && dst.total() >= 2'000'000) return 16;
  return dst.cols % 8 == 0 || dst.channels() == 1 ? 8 : 4;
}

void convert(Call& call, const Conversion& conversion, int channels) {
  require(call.src.depth() == CV_8U && (channels <= 0 || channels == conversion.channels),
          "our conversions take 8U, and give their code's own channels");
  cv::Size size = call.src.size();
  const int given = call.src.channels();
  if (conversion.kind == ConversionKind::from_nv12) {
    require(given == 1 && size.width % 2 == 0 && size.height % 3 == 0,
            "the source is no NV12 frame");
    size.height = size.height / 3 * 2;
  } else if (conversion.kind == ConversionKind::demosaic) {
    require(given == 1 && size.width > 2 && size.height > 2,
            "a mosaic has one channel, and sides of 3 or more");
  } else {
    require(given == 3 || given == 4, "the source has neither three nor four channels");
  }
  call.identify(conversion.kind == ConversionKind::demosaic ? "Demosaic" : "cvtColor", size,
                call.src.type(), {});

  const cv::UMat dst = call.output(size, CV_8UC(conversion.channels));
  const int pixels = call.tunable("pixels", usual_run(call, dst), {4, 8, 16});
  const cv::Size group = call.fitted(
      {call.tunable("group_x", 32, {32, 64, 128}), call.tunable("group_y", 4, {1, 2, 4, 8})});
  const bool ragged = size.width % pixels != 0;
  const bool staged =
      pixels == 16 && !ragged && row_alignment(dst) == 16 && conversion.channels > 1 &&
      call.tunable("staged", conversion.kind == ConversionKind::from_nv12 ? 1 : 0, {0, 1}) == 1;
  constexpr std::array names{"to_grey", "to_hsv", "from_nv12", "demosaic"};
  call.launch(colour_source, names.at(static_cast<std::size_t>(conversion.kind)),
              ColourOptions{{call.src, dst, cv::BORDER_REPLICATE, group},
                            conversion,
                            call.uses_ptx(),
                            pixels,
                            ragged,
                            staged},
              {{divide_up(size.width, pixels), size.height}, group}, reads(call.src), writes(dst),
              conversion.argument);
}

}  // namespace

void cvtColor(cv::InputArray src, cv::OutputArray dst, int code, int dstCn) {
  dispatch(
      src, dst, [&](Call& call) { convert(call, conversion_for(code), dstCn); },
      [&](cv::InputArray from) { cv::cvtColor(from, dst, code, dstCn); });
}

void demosaicing(cv::InputArray src, cv::OutputArray dst, int code, int dstCn) {
  const auto native = [&](Call& call) {
    const Conversion& conversion = conversion_for(code);
    require(conversion.kind == ConversionKind::demosaic, "this code is none of a mosaic");
    convert(call, conversion, dstCn);
  };
  dispatch(src, dst, native, [&](cv::InputArray from) { cv::demosaicing(from, dst, code, dstCn); });
}

}  // namespace oclperf::kernels
