// Operations that reduce an image to a few numbers.

#include "cases/common.hpp"

namespace oclperf {
namespace {

cv::Mat random_element(const cv::Mat& image, cv::RNG& random) {
  const int y = random.uniform(0, image.rows);
  return image.row(y).reshape(1).col(random.uniform(0, image.cols * image.channels()));
}

/// One element below all others and one above, at random places. Their values differ between the
/// timing and the check, as those of plain noise or of a mirrored picture would not.
void with_extremes(cv::Mat& image, const Source& source) {
  noise(32, 224)(image, source);
  cv::RNG random(source.seed);
  const int parity = source.for_check ? 1 : 0;
  random_element(image, random) = 1 + 2 * random.uniform(0, 15) + parity;
  random_element(image, random) = 224 + 2 * random.uniform(0, 15) + parity;
}

PERFTEST(minMax, family::reductions, sizes(), types(CV_8UC1, CV_32FC1), toggle("mask"),
         Also{"mask=yes"}) {
  auto src = test.input(pixels(with_extremes));
  const OptionalMask mask(test);
  auto range = test.result<cv::Scalar>(exact());
  test.opencv([=](auto& m) {
    cv::minMaxLoc(m[src], &m[range][0], &m[range][1], nullptr, nullptr, mask.on(m));
  });
}

PERFTEST(minMaxLoc, family::reductions, sizes(), types(CV_8UC1, CV_32FC1), toggle("mask"),
         Also{"mask=yes"}) {
  auto src = test.input(pixels(with_extremes));
  const OptionalMask mask(test);
  auto extremes = test.result<Extremes>(same_extremes(src));
  test.known(defects::flat_extremes);
  test.opencv([=](auto& m) {
    auto& [min, max, min_at, max_at] = m[extremes];
    cv::minMaxLoc(m[src], &min, &max, &min_at, &max_at, mask.on(m));
  });
}

void with_zeros(cv::Mat& image, const Source& source) {
  noise(1, 256)(image, source);
  image.reshape(1).setTo(0, random_mask(image, source, source.for_check ? 0.4 : 0.3).reshape(1));
}

PERFTEST(countNonZero, family::reductions, sizes(), types(CV_8UC1, CV_32FC1)) {
  auto src = test.input(pixels(with_zeros));
  auto count = test.result<double>(exact());
  test.opencv([=](auto& m) { m[count] = cv::countNonZero(m[src]); });
}

PERFTEST(Sum, family::reductions, sizes(), types(CV_8UC1, CV_32SC1)) {
  auto src = test.input(pixels(with_extremes));
  // The device adds floats in floats, in chains of thousands.
  // With both signs they cancel, and so count by the size of their terms.
  const auto of_terms = [area = cv::Size2d(test.size()).area()](double peak) {
    return near(1e-5 * area * peak);
  };
  auto sum =
      test.result<cv::Scalar>(test.is_float() ? relative(1e-5).scaled(256, of_terms) : exact());
  const double largest_sum =
      cv::Size2d(test.size()).area() * Domain().for_depth(test.shape().depth()).high;
  test.known(defects::sum_overflow, !test.is_float() && largest_sum >= INT_MAX);
  test.opencv([=](auto& m) { m[sum] = cv::sum(m[src]); });
}

/// In the range of `other`, but for one element that exceeds it by more than any two differ.
Generator once_far_above(Image other) {
  return [=](cv::Mat& image, const Source& source) {
    noise(0, 100)(image, source);
    cv::RNG random(source.seed);
    cv::RNG twin = random;
    cv::add(random_element(source.earlier[other], twin), source.for_check ? 150 : 140,
            random_element(image, random));
  };
}

Axis norms() {
  return optional_choice("normType",
                         {{"inf", cv::NORM_INF}, {"l1", cv::NORM_L1}, {"l2", cv::NORM_L2}});
}

PERFTEST(norm, family::reductions, sizes(), types(CV_8UC1), norms(),
         axis("of", "difference", "one", "relative").optional().edge("difference"), toggle("mask"),
         Also{"normType=inf,l1,l2 of=difference,one,relative"}, Also{"mask=yes normType=l2"}) {
  const int norm = test.get<int>("normType");
  const auto of = test.get<std::string>("of");
  auto a = test.input(of == "one" ? pixels(with_extremes, with_headroom(test, 30))
                                  : pixels(0, 100, with_headroom(test, 30)));
  auto b = of == "one" ? a : test.input(pixels(once_far_above(a), with_headroom(test, 30)));
  const OptionalMask mask(test);
  // The device adds in floats, in chains of thousands.
  auto distance =
      test.result<double>(norm == cv::NORM_INF && of != "relative" ? exact() : relative(1e-5));
  test.known(defects::sum_overflow,
             norm != cv::NORM_INF && !test.is_float() && test.shape().depth() > CV_8S);
  test.opencv([=, flags = norm | (of == "relative" ? cv::NORM_RELATIVE : 0)](auto& m) {
    m[distance] =
        of == "one" ? cv::norm(m[a], flags, mask.on(m)) : cv::norm(m[a], m[b], flags, mask.on(m));
  });
}

}  // namespace
}  // namespace oclperf
