// Means, products, moments and histograms.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// Noise whose level differs between the timing and the check. Means of plain noise would not.
void graded(cv::Mat& image, const Source& source) {
  noise(0, source.for_check ? 96 : 64)(image, source);
  for (int y = 0; y < image.rows; ++y) image.row(y) += cv::Scalar::all(y * 37 % 80);
  cv::Mat across(1, image.cols, image.type());
  noise(0, 80)(across, source);
  image += cv::repeat(across, image.rows, 1);
}

/// The device adds floats in floats, in chains of thousands.
constexpr double of_long_sums = 1e-5;

PERFTEST(MeanStdDev, family::reductions, sizes(), types(CV_8UC1, CV_8UC4, CV_32FC1), toggle("mask"),
         Also{"mask=yes"}) {
  auto src = test.input(pixels(graded, with_headroom(test, 15)));
  const OptionalMask mask(test);
  auto mean =
      test.result<cv::Scalar>(scaled(256, [](double peak) { return near(of_long_sums * peak); }));
  // A deviation near 0 magnifies its error without bound, and a variance does not.
  auto variance = test.result<cv::Scalar>(
      scaled(256, [](double peak) { return near(of_long_sums * peak * peak); }));
  test.opencv([=](auto& m) {
    cv::meanStdDev(m[src], m[mean], m[variance], mask.on(m));
    m[variance] = m[variance].mul(m[variance]);
  });
}

PERFTEST(Dot, family::reductions, sizes(), types(CV_8UC1, CV_32FC1)) {
  auto a = test.input(pixels(graded));
  auto b = test.input(pixels(graded));
  // With both signs the terms cancel, and so count by their size.
  const auto of_terms = [count = test.shape().with_depth(CV_8U).bytes()](double peak) {
    return near(of_long_sums * count * peak * peak);
  };
  auto product = test.result<double>(relative(of_long_sums).scaled(256, of_terms));
  test.opencv([=](auto& m) { m[product] = m[a].dot(m[b]); });
}

PERFTEST(PSNR, family::reductions, sizes(), types(CV_8UC1, CV_8UC4)) {
  auto a = test.input(pixels(graded));
  auto b = test.input(pixels(0, 256));
  auto decibels = test.result<double>(near(10 * std::log10(1 + of_long_sums)));
  test.opencv([=](auto& m) { m[decibels] = cv::PSNR(m[a], m[b]); });
}

Axis reductions() {
  return choice("rtype", {{"sum", cv::REDUCE_SUM},
                          {"avg", cv::REDUCE_AVG},
                          {"max", cv::REDUCE_MAX},
                          {"min", cv::REDUCE_MIN}});
}

PERFTEST(Reduce, family::reductions, sizes({"1000x1000", "4000x4000"}), types(CV_8UC1, CV_32FC1),
         axis("dim", 0, 1).within(0, 1), reductions()) {
  const int dim = test.get<int>("dim");
  const int op = test.get<int>("rtype");
  const bool adds = op == cv::REDUCE_SUM || op == cv::REDUCE_AVG;
  const double terms = dim == 0 ? test.size().height : test.size().width;
  const Shape line = test.shape().with_size(dim == 0 ? cv::Size(test.size().width, 1)
                                                     : cv::Size(1, test.size().height));
  // The roundings of a chain of floats mostly cancel, and grow with the root of its length.
  const auto rule = [=](double peak) {
    return near(2 * std::sqrt(terms) * rounding * peak * (op == cv::REDUCE_SUM ? terms : 1));
  };
  auto src = test.input(pixels(graded));
  auto dst = test.output(adds ? scaled(256, rule) : exact(), adds ? line.with_depth(CV_32F) : line);
  test.opencv([=](auto& m) { cv::reduce(m[src], m[dst], dim, op, m[dst].depth()); });
}

PERFTEST(Moments, family::reductions, sizes(), types(CV_8UC1), toggle("binaryImage"),
         Also{"binaryImage=yes"}) {
  auto src = test.input(pixels([](cv::Mat& image, const Source& source) {
    noise(-64, 256)(image, source);
    image.setTo(0, random_mask(image, source, 0.2));
  }));
  // Tiles are summed in integers, and joined in doubles.
  const std::array orders{test.result<cv::Scalar>(relative(1e-12)),
                          test.result<cv::Scalar>(relative(1e-12)),
                          test.result<cv::Scalar>(relative(1e-12))};
  const auto keep = [=](auto& m, const cv::Moments& found) {
    m[orders[0]] = {found.m00, found.m10, found.m01};
    m[orders[1]] = {found.m20, found.m11, found.m02};
    m[orders[2]] = {found.m30, found.m21, found.m12, found.m03};
  };
  const bool binary = test.get<bool>("binaryImage");
  test.opencv([=](auto& m) { keep(m, cv::moments(m[src], binary)); });
  test.native([=](auto& m) { keep(m, kernels::moments(m[src], binary)); });
}

PERFTEST(CalcHist, family::reductions, sizes(), types(CV_8UC1), option("roi", 0).within(0, 0)) {
  auto src = test.input(pixels(0, 256));
  auto counts = test.output(exact(), {{1, 256}, CV_32FC1});
  test.opencv([=](auto& m) {
    cv::calcHist(std::vector{m[src]}, {0}, cv::noArray(), m[counts], {256}, {0, 256});
  });
  test.native([=](auto& m) {
    kernels::calcHist(std::vector{m[src]}, {0}, cv::noArray(), m[counts], {256}, {0, 256});
  });
}

}  // namespace
}  // namespace oclperf
