// Arithmetic and logic on each pixel of one or two images.

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Add, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  // 4% of the sums saturate a byte. OpenCL rounds a sum correctly.
  binary(test, pixels(0, 150, with_headroom(test, 30)), exact(),
         [](auto& a, auto& b, auto& dst) { cv::add(a, b, dst); });
}

PERFTEST(AddWeighted, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), InPlace{}) {
  test.known(defects::integers_in_floats, test.shape().depth() == CV_32S);
  // 1% saturate. The products are exact, and the two sums may be taken in either order.
  // With both signs they cancel, and so count by the size of their terms.
  const auto of_terms = [](double peak) { return relative(3 * rounding, 3 * peak + 3); };
  binary(test, pixels(0, 90, with_headroom(test, 29)),
         test.is_float() ? relative(3 * rounding).scaled(90, of_terms) : exact(),
         [](auto& a, auto& b, auto& dst) { cv::addWeighted(a, 2, b, 1, 3, dst); });
}

PERFTEST(Mul, family::arithmetic, sizes(), types(CV_8UC1, CV_8UC4), InPlace{}) {
  test.known(defects::integers_in_floats, test.shape().depth() == CV_32S);
  // 5% saturate. OpenCL rounds a product correctly.
  binary(test, pixels(1, 20, with_headroom(test, 15)), exact(),
         [](auto& a, auto& b, auto& dst) { cv::multiply(a, b, dst); });
}

Generator without_zeros(const Generator& generator) {
  return [=](cv::Mat& image, const Source& source) {
    generator(image, source);
    cv::Mat elements = image.reshape(1);
    const cv::Mat zeros = elements == 0;
    if (source.assets.has_user_picture() && source.pattern == InputPattern::usual &&
        cv::countNonZero(zeros) > 0)
      throw Unsupported("--image holds zeros, and this case divides floats by it");
    elements.setTo(least_float, zeros);
  };
}

PERFTEST(Div, family::arithmetic, sizes(), types(CV_8UC1, CV_8UC4), InPlace{}) {
  auto a = test.input(pixels(0, 256, with_headroom(test, 22)));
  // An integer over zero is zero. In floats, zero over zero is NaN, which no check accepts.
  const Generator divisors = pixels(test.is_float() ? 1 : 0, 16, with_headroom(test, 22));
  auto b = test.input(test.is_float() ? without_zeros(divisors) : divisors);
  // OpenCL allows a quotient 2.5 ulp, which may move one that ends in a half to the other side.
  auto dst = test.output(test.is_float() ? relative(6 * rounding) : near(1));
  test.opencv([=](auto& m) { cv::divide(m[a], m[b], m[dst]); });
}

PERFTEST(Absdiff, family::arithmetic, sizes(), types(CV_8UC1, CV_8UC4), InPlace{}) {
  binary(test, pixels(0, 256, with_headroom(test, 30)), exact(),
         [](auto& a, auto& b, auto& dst) { cv::absdiff(a, b, dst); });
}

Generator half_equal_to(Image other) {
  return [=](cv::Mat& image, const Source& source) {
    pixels(0, 256)(image, source);
    if (source.assets.has_user_picture()) return;
    source.earlier[other].copyTo(image, random_mask(image, source, 0.5));
  };
}

Axis comparisons() {
  return choice("cmpop", {{"eq", cv::CMP_EQ},
                          {"gt", cv::CMP_GT},
                          {"ge", cv::CMP_GE},
                          {"lt", cv::CMP_LT},
                          {"le", cv::CMP_LE},
                          {"ne", cv::CMP_NE}})
      .optional();
}

void declare_scalar_comparison(Test& test) {
  auto src = test.input(pixels([](cv::Mat& image, const Source& source) {
    noise(0, 200)(image, source);
    image.reshape(1).setTo(100, random_mask(image, source, 0.3).reshape(1));
  }));
  auto dst = test.output(exact(), test.shape().with_depth(CV_8U));
  test.opencv([=, op = test.get<int>("cmpop")](auto& m) { cv::compare(m[src], 100, m[dst], op); });
}

PERFTEST(compare, family::arithmetic, sizes(), types(CV_8UC1, CV_32FC1), comparisons(), InPlace{},
         axis("operand", "image", "scalar").optional().edge("image"),
         Also{"cmpop=gt,ge,lt,le,ne size=2000x2000"},
         Also{"operand=scalar cmpop=eq,gt,ge,lt,le,ne size=2000x2000"}) {
  if (test.get<std::string>("operand") == "scalar") return declare_scalar_comparison(test);
  auto a = test.input(pixels(0, 256));
  auto b = test.input(half_equal_to(a));
  auto dst = test.output(exact(), test.shape().with_depth(CV_8U));
  test.opencv([=, op = test.get<int>("cmpop")](auto& m) { cv::compare(m[a], m[b], m[dst], op); });
}

/// Values in which every bit varies.
Generator all_bits(Test& test) {
  test.require(!test.is_float(), "logic on the bits of floats makes NaNs, which no check accepts");
  const int depth = test.shape().depth();
  const double span = std::min(std::ldexp(1, 8 * CV_ELEM_SIZE1(depth)), 2e9);
  return depth == CV_8U || depth == CV_16U ? pixels(0, span) : pixels(-span / 2, span / 2);
}

/// With bits set by chance, a tenth of the bytes of an AND are 0, and of an OR 255. This sets
/// (`more`) or clears a quarter of them.
Generator biased_bits(Test& test, bool more) {
  return pixels([=, bits = all_bits(test)](cv::Mat& image, const Source& source) {
    bits(image, source);
    cv::Mat bytes(image.rows, image.cols * static_cast<int>(image.elemSize()), CV_8UC1, image.data,
                  image.step);
    cv::Mat chance(bytes.rows, 2 * bytes.cols, CV_8UC1);
    noise(0, 256)(chance,
                  {~source.seed, source.for_check, source.operand, source.earlier, source.assets});
    const cv::Mat quarter =
        chance.colRange(0, bytes.cols) & chance.colRange(bytes.cols, chance.cols);
    more ? cv::bitwise_or(bytes, quarter, bytes) : cv::bitwise_and(bytes, ~quarter, bytes);
  });
}

PERFTEST(bitwise_and, family::arithmetic, sizes(), types(CV_8UC1, CV_32SC1), InPlace{}) {
  binary(test, biased_bits(test, true), exact(),
         [](auto& a, auto& b, auto& dst) { cv::bitwise_and(a, b, dst); });
}

PERFTEST(bitwise_or, family::arithmetic, sizes(), types(CV_8UC1, CV_32SC1), InPlace{}) {
  binary(test, biased_bits(test, false), exact(),
         [](auto& a, auto& b, auto& dst) { cv::bitwise_or(a, b, dst); });
}

PERFTEST(bitwise_xor, family::arithmetic, sizes(), types(CV_8UC1, CV_32SC1), InPlace{}) {
  binary(test, all_bits(test), exact(),
         [](auto& a, auto& b, auto& dst) { cv::bitwise_xor(a, b, dst); });
}

PERFTEST(bitwise_not, family::arithmetic, sizes(), types(CV_8UC1, CV_32SC1), InPlace{}) {
  unary(test, all_bits(test), exact(), [](auto& src, auto& dst) { cv::bitwise_not(src, dst); });
}

}  // namespace
}  // namespace oclperf
