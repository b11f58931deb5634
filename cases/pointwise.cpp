// Further operations on each pixel by itself.

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Subtract, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  auto a = test.input(pixels(80, 256, with_headroom(test, 30)));
  auto b = test.input(pixels(0, 100, with_headroom(test, 30)));  // 1% saturate
  auto dst = test.output(exact());
  test.opencv([=](auto& m) { cv::subtract(m[a], m[b], m[dst]); });
}

PERFTEST(Min, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  binary(test, pixels(0, 256), exact(), [](auto& a, auto& b, auto& dst) { cv::min(a, b, dst); });
}

PERFTEST(Max, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  binary(test, pixels(0, 256), exact(), [](auto& a, auto& b, auto& dst) { cv::max(a, b, dst); });
}

PERFTEST(Sqrt, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  test.known(defects::native_functions);
  // OpenCL allows sqrt three ulps.
  unary(test, pixels(1, 1000, {.low = 0}), relative(7 * rounding),
        [](auto& src, auto& dst) { cv::sqrt(src, dst); });
}

PERFTEST(InRange, family::arithmetic, sizes(), types(CV_8UC1, CV_8UC4, CV_32FC1)) {
  auto src = test.input(pixels(0, 256));
  auto low = test.input(pixels(0, 64));
  auto high = test.input(pixels(192, 256));
  auto dst = test.output(exact(), test.shape().with_type(CV_8UC1));
  test.opencv([=](auto& m) { cv::inRange(m[src], m[low], m[high], m[dst]); });
}

PERFTEST(ScaleAdd, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  test.known(defects::integers_in_floats, test.shape().depth() == CV_32S);
  // Doubling is exact, so a fused multiply-add rounds as the two operations do.
  binary(test, pixels(0, 85, with_headroom(test, 29)), exact(),
         [](auto& a, auto& b, auto& dst) { cv::scaleAdd(a, 2, b, dst); });
}

PERFTEST(ConvertScaleAbs, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1)) {
  auto src = test.input(pixels(0, 256, with_headroom(test, 20)));
  auto dst = test.output(exact(), test.shape().with_depth(CV_8U));  // halving is exact
  test.opencv([=](auto& m) { cv::convertScaleAbs(m[src], m[dst], 0.5, -40); });
}

void with_nans(cv::Mat& image, const Source& source) {
  noise(0, 256)(image, source);
  image.reshape(1).setTo(NAN, random_mask(image, source, 0.3).reshape(1));
}

PERFTEST(PatchNaNs, family::arithmetic, sizes(), types(CV_32FC1, CV_32FC4)) {
  test.require(test.shape().depth() == CV_32F, "only floats have NaNs to patch");
  auto image = test.update(with_nans, exact());
  test.opencv([=](auto& m) { cv::patchNaNs(m[image], 17.5); });
}

PERFTEST(Transform, family::arithmetic, sizes(), types(CV_8UC3, CV_32FC3)) {
  const int channels = test.shape().channels();
  cv::Mat matrix(channels, channels + 1, CV_32F);
  cv::RNG(1).fill(matrix, cv::RNG::UNIFORM, 0.1, 1.0 / channels + 0.1);
  test.param("matrix", matrix);
  // A product and a sum for each channel.
  unary(test, pixels(0, 256, with_headroom(test, 22)),
        a_level_or(test, 256 * 2 * channels * rounding),
        [=](auto& src, auto& dst) { cv::transform(src, dst, matrix); });
}

Axis normalisations() {
  return choice("norm_type", {{"minmax", cv::NORM_MINMAX},
                              {"inf", cv::NORM_INF},
                              {"l1", cv::NORM_L1},
                              {"l2", cv::NORM_L2}});
}

PERFTEST(Normalize, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), normalisations(),
         toggle("mask"), Also{"mask=yes norm_type=minmax,l2"}) {
  const int norm = test.get<int>("norm_type");
  const double area = cv::Size2d(test.size()).area();
  const double target = norm == cv::NORM_L1   ? 57 * area
                        : norm == cv::NORM_L2 ? 57 * std::sqrt(area)
                                              : 213;
  auto src = test.input(pixels(30, 190, with_headroom(test, 15)));
  const OptionalMask mask(test);
  // The device takes a norm in floats, in chains of thousands.
  auto dst = masked_output(test, mask, test.is_float() ? relative_to_peak(1e-5, 1) : near(1));
  test.opencv([=](auto& m) { cv::normalize(m[src], m[dst], target, 10, norm, -1, mask.on(m)); });
}

PERFTEST(MulSpectrums, family::arithmetic, sizes(), types(CV_32FC2), toggle("conjB"),
         Also{"conjB=yes"}) {
  // Two products, which may cancel, and their sum.
  binary(test, pixels(-16, 16),
         scaled(16, [](double peak) { return near(4 * rounding * peak * peak); }),
         [conjugates = test.get<bool>("conjB")](auto& a, auto& b, auto& dst) {
           cv::mulSpectrums(a, b, dst, 0, conjugates);
         });
}

PERFTEST(Accumulate, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1),
         axis("op", "plain", "square", "product", "weighted")) {
  const auto op = test.get<std::string>("op");
  auto a = test.input(pixels(0, 256));
  auto b = op == "product" ? test.input(pixels(0, 256)) : a;
  // A product and a sum, fused or not.
  const auto rule = [power = op == "square" || op == "product" ? 2 : 1](double peak) {
    return near(3 * rounding * (std::pow(peak, power) + 256));
  };
  auto sum = test.update(noise(0, 256), scaled(256, rule), test.shape().with_depth(CV_32F));
  test.opencv([=](auto& m) {
    if (op == "plain") cv::accumulate(m[a], m[sum]);
    if (op == "square") cv::accumulateSquare(m[a], m[sum]);
    if (op == "product") cv::accumulateProduct(m[a], m[b], m[sum]);
    if (op == "weighted") cv::accumulateWeighted(m[a], m[sum], 0.25);
  });
}

}  // namespace
}  // namespace oclperf
