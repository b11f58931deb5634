// Conversions between colour spaces.

#include <set>

#include "cases/colour_codes.hpp"
#include "cases/common.hpp"

namespace oclperf {
namespace {

/// What a code's name says of its images.
struct Conversion {
  explicit Conversion(const std::string& code) {
    const std::size_t two = code.find('2');
    const std::size_t bar = std::min(code.find('_'), code.size());
    from = code.substr(0, two);
    to = code.substr(two + 1, bar - two - 1);
    packing = code.substr(std::min(bar + 1, code.size()));
  }

  [[nodiscard]] bool is_subsampled() const { return !packing.empty() && packing != "FULL"; }
  [[nodiscard]] bool is_packed() const {
    return packing == "UYVY" || packing.starts_with("YU") || packing == "YVYU";
  }
  [[nodiscard]] bool involves(std::string_view space) const { return from == space || to == space; }
  [[nodiscard]] bool has_our_kernel() const {
    return packing.starts_with("NV") ? to != "GRAY"
                                     : channels(from) >= 3 && (to == "GRAY" || to == "HSV");
  }

  [[nodiscard]] int channels(const std::string& space) const {
    if (space == "YUV" && is_subsampled()) return is_packed() ? 2 : 1;
    return space == "GRAY"                              ? 1
           : space.ends_with('5')                       ? 2
           : space.ends_with("RGBA") || space == "BGRA" ? 4
                                                        : 3;
  }

  /// Planes of chroma lie below the luma.
  [[nodiscard]] cv::Size size(const std::string& space, cv::Size frame) const {
    return space == "YUV" && is_subsampled() && !is_packed()
               ? cv::Size(frame.width, frame.height / 2 * 3)
               : frame;
  }

  std::string from, to, packing;
};

/// Each code on the type that it takes: the commonest at every size, and the others at one.
std::vector<Also> every_code() {
  std::vector<Also> all{{"code=BGR2GRAY,BGR2HSV type=8UC3"},
                        {"code=YUV2BGR_NV12 type=8UC1"},
                        {"code=HSV2BGR dstCn=0 type=8UC3 size=1000x1000"}};
  std::set<int> seen;
  for (const Choice& code : colour_codes()) {
    const Conversion conversion(code.name);
    if (seen.insert(code.value).second)
      all.push_back({"size=1000x1000 code=" + code.name + " type=8UC" +
                     std::to_string(conversion.channels(conversion.from))});
  }
  return all;
}

/// The first channel is an angle, whose two ends meet.
Comparator<cv::Mat> with_hue(Comparator<cv::Mat> same, double period) {
  return [same = std::move(same), period](const cv::Mat& actual, const cv::Mat& expected,
                                          const Inputs& inputs) {
    cv::Mat got;
    cv::Mat wanted;
    cv::extractChannel(actual, got, 0);
    cv::extractChannel(expected, wanted, 0);
    cv::Mat gap;
    cv::absdiff(got, wanted, gap);
    // Bytes that meet at 256 saturate at 255.
    wanted.copyTo(got, (gap >= period - 1) & (gap <= period));
    cv::Mat turned = actual.clone();
    cv::insertChannel(got, turned, 0);
    return same(turned, expected, inputs);
  };
}

Comparator<cv::Mat> colour_tolerance(const Test& test, const Conversion& conversion) {
  const bool polar = conversion.involves("HSV") || conversion.involves("HLS");
  // The CPU goes by tables in fixed point, whose error the way back magnifies near black and near a
  // chromaticity of 0.
  if (conversion.from == "Luv" || conversion.from == "Lab") return near(1).outliers(1e-3, 8);
  if (conversion.to == "Luv" || conversion.to == "Lab") return near(1);
  if (polar && conversion.to.starts_with('H'))
    return with_hue(near(1), conversion.packing.empty() ? 180 : 256);
  // The device takes these in floats, and the CPU in fixed point or in another order.
  if (polar || conversion.is_subsampled()) return near(1);
  // Integers take the same fixed-point weights on both sides; floats round three times.
  const Elementwise each =
      test.is_float() ? a_level_or(test, 256 * 3 * (conversion.to == "GRAY" ? 1 : 6) * rounding)
                      : exact();
  return conversion.to == "GRAY" ? both(each, similar(1e-5)) : each;
}

Generator source_pixels(const Conversion& conversion) {
  if (conversion.from.starts_with('H') && conversion.packing.empty())
    return pixels(0, 180, {0, 179});
  // Most of these spaces lies outside RGB, and would saturate.
  const bool wide = std::set<std::string>{"YUV", "YCrCb", "XYZ", "Lab"}.contains(conversion.from);
  return wide ? pixels(104, 152) : conversion.from == "Luv" ? pixels(100, 140) : pixels(0, 256);
}

/// For bytes the CPU interpolates a table of Luv, which is itself over a level off near black.
void luv_through_floats(const cv::Mat& src, cv::Mat& dst, int code) {
  cv::Mat luv;
  src.convertTo(luv, CV_32F, 1.0 / 255);
  cv::cvtColor(luv, luv, code);
  luv += cv::Scalar(0, 134, 140);
  cv::multiply(luv, cv::Scalar(255.0 / 100, 255.0 / 354, 255.0 / 262), dst, 1, CV_8U);
}

PERFTEST(cvtColor, family::tones, sizes(), types(CV_8UC4), optional_choice("code", colour_codes()),
         axis("dstCn", "given", "0").optional().edge("given"), every_code()) {
  const Conversion conversion(test.get<std::string>("code"));
  const cv::Size size = test.size();
  test.require(!conversion.is_subsampled() || size.width % 2 + size.height % 2 == 0,
               "subsampled chroma needs even sides");
  const bool ranged =
      std::ranges::any_of(std::array{"HSV", "HLS", "Lab", "Luv"},
                          [&](const char* space) { return conversion.involves(space); });
  test.require(
      !ranged || !test.is_float(),
      "in floats, each channel of this space has a range of its own, which no input here has");
  auto src = test.input(source_pixels(conversion),
                        test.shape().with_size(conversion.size(conversion.from, size)));
  auto dst = test.output(colour_tolerance(test, conversion),
                         test.shape()
                             .with_size(conversion.size(conversion.to, size))
                             .with_channels(conversion.channels(conversion.to)));
  if (conversion.from == "HSV") test.may_truncate();                            // the CPU does
  if (conversion.from == "Lab" || conversion.to == "Luv") test.may_truncate();  // the kernel does
  test.known(defects::missing_conversion, conversion.involves("HSV") || conversion.involves("HLS"));
  // Left to find the channels, OpenCV takes some codes to the CPU.
  const int channels =
      test.get<std::string>("dstCn") == "0" ? 0 : conversion.channels(conversion.to);
  const int code = test.get<int>("code");
  test.opencv([=](auto& m) { cv::cvtColor(m[src], m[dst], code, channels); });
  if (conversion.to == "Luv")
    test.reference([=](auto& m) { luv_through_floats(m[src], m[dst], code); });
  if (test.shape().depth() == CV_8U && conversion.has_our_kernel())
    test.native([=](auto& m) { kernels::cvtColor(m[src], m[dst], code, channels); });
}

}  // namespace
}  // namespace oclperf
