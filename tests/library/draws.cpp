#include "tests/library/draws.hpp"

#include <opencv2/core/ocl.hpp>

#include "tests/library/draw.hpp"

namespace oclperf::test {
namespace {

bool throws(const std::function<void()>& call) try {
  call();
  return false;
} catch (const cv::Exception&) {
  return true;
}

std::string difference(const Draw& draw, const cv::Mat& actual, const cv::Mat& expected) {
  if (actual.size() != expected.size() || actual.type() != expected.type())
    return "another size or type";
  if (expected.empty()) return {};
  const double allowed = draw.tolerance + draw.of_peak * cv::norm(expected, cv::NORM_INF);
  cv::Mat errors;
  cv::absdiff(cv::Mat_<double>(actual.reshape(1)), cv::Mat_<double>(expected.reshape(1)), errors);
  const auto wrong = static_cast<int>(errors.total()) - cv::countNonZero(errors <= allowed);
  if (wrong <= actual.channels() * std::ceil(draw.outliers * static_cast<double>(actual.total())))
    return {};
  return cv::format("%d elements are off by over %g, the worst by %g", wrong, allowed,
                    cv::norm(errors, cv::NORM_INF));
}

/// The output is new, a region of a larger image, or the source itself.
std::string judge(Draw& draw, bool& native) {
  const int margin = draw.whole("roi", {0, 0, 1, 3, 4, 16});
  const std::string output = draw.noted(
      "dst", draw.has_image_result ? draw.one_of({"empty", "empty", "region", "src"}) : "empty");
  const cv::Rect region({margin, margin}, draw.size);
  const cv::Mat whole = draw.noise(draw.size + cv::Size(2 * margin, 2 * margin), draw.type,
                                   CV_MAT_DEPTH(draw.type) == CV_32F ? -256 : 0, draw.levels);
  cv::Mat expected;
  cv::ocl::setUseOpenCL(false);
  const bool refused = throws([&] { draw.opencv(whole(region), expected); });
  cv::ocl::setUseOpenCL(true);

  cv::UMat on_device;
  whole.copyTo(on_device);
  cv::UMat src = margin == 0 ? on_device : on_device(region);
  cv::UMat canvas;
  cv::UMat dst;
  const cv::Rect inside({5, 2}, expected.size());
  if (output == "region" && !refused) {
    cv::Mat(expected.size() + cv::Size(8, 4), expected.type(), cv::Scalar::all(77)).copyTo(canvas);
    dst = canvas(inside);
  }
  cv::UMat& result = output == "src" ? src : dst;
  // OpenCV's own kernels have defects, so what goes there is made again on Mats.
  native = !throws([&] {
    const kernels::NativeOnly ours;
    draw.ours(src, result);
  });
  if (native && refused) return "OpenCV refuses it, and we do not";
  if (!native) {
    cv::Mat forwarded;
    cv::ocl::setUseOpenCL(false);
    const bool threw = throws([&] { draw.ours(whole(region), forwarded); });
    cv::ocl::setUseOpenCL(true);
    if (threw != refused) return "only one of the two throws";
    return refused ? "" : difference(draw, forwarded, expected);
  }
  std::string failure = difference(draw, result.getMat(cv::ACCESS_READ), expected);
  if (!failure.empty() || canvas.empty()) return failure;
  cv::Mat around;
  canvas.copyTo(around);
  around(inside).setTo(cv::Scalar::all(77));
  return cv::countNonZero(around.reshape(1) != 77) == 0 ? "" : "it wrote outside its region";
}

}  // namespace

DrawOutcome try_draw(std::uint64_t seed) {
  Drawers functions = spatial_drawers();
  functions.merge(content_drawers());
  const auto& [name, declare] =
      *std::next(functions.begin(), static_cast<long>(seed % functions.size()));
  Draw draw(seed);
  declare(draw);
  draw.noted("size", draw.size);
  draw.noted("type", cv::typeToString(draw.type));
  DrawOutcome outcome{name, {}, false, {}};
  outcome.failure = judge(draw, outcome.native);
  outcome.arguments = draw.text.str();
  return outcome;
}

}  // namespace oclperf::test
