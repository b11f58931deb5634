// Elementary functions of floats, and polar coordinates.

#include "cases/common.hpp"
#include "cases/cpu/magnitude_sqr.hpp"
#include "kernels/extras.hpp"

namespace oclperf {
namespace {

PERFTEST(Exp, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  // The device takes 2^(x log2 e): rounding that exponent, up to 23, costs as many roundings.
  // Beyond 87 either way, the result overflows or is subnormal.
  const auto rule = [](double peak) { return relative(1.5 * std::max(peak, 16.0) * rounding); };
  unary(test, pixels(5, 16, {-87, 87}), scaled(16, rule),
        [](auto& src, auto& dst) { cv::exp(src, dst); });
}

PERFTEST(Log, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  // An ulp a side; absolute below 1, since the logarithm passes through zero.
  unary(test, pixels(1, 10, {.low = least_float}), relative(4 * rounding, 1),
        [](auto& src, auto& dst) { cv::log(src, dst); });
}

PERFTEST(pow, family::arithmetic, sizes(), types(CV_32FC1), option("power", -2.0).within(-16, 16),
         InPlace{}) {
  const auto power = test.get<double>("power");
  const bool whole = power == std::trunc(power);
  test.known(defects::native_functions, power == 0.5);
  // A whole power is a few products. Another goes by a logarithm, whose error it multiplies; that
  // of the widest inputs is up to four times as large.
  const auto within = [&](double logarithm) {
    return relative((4 + std::abs(power) * (whole ? 2 : 2 * logarithm)) * rounding);
  };
  const Elementwise floats = within(4).scaled(16, [wide = within(16)](double) { return wide; });
  // The result must stay among the normal floats, or in a 32-bit integer.
  const double largest = std::pow(test.is_float() ? 1e36 : 2e9, 1 / std::max(std::abs(power), 1.0));
  Domain domain{-largest, largest};
  if (!whole || (test.is_float() && largest < largest_float))
    domain.low = std::max(1 / largest, least_float);
  unary(test, pixels(5, 16, domain), test.is_float() ? floats : near(1),
        [=](auto& src, auto& dst) { cv::pow(src, power, dst); });
}

Generator coordinates() { return pixels(-256, 256); }

/// Two squares and their sum round, fused or not, and so does the root.
Elementwise same_length() { return relative(4 * rounding); }

PERFTEST(magnitude, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  binary(test, coordinates(), same_length(),
         [](auto& x, auto& y, auto& dst) { cv::magnitude(x, y, dst); });
}

PERFTEST(MagnitudeSqr, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  auto x = test.input(coordinates());
  auto y = test.input(coordinates());
  auto dst = test.output(relative(2 * rounding));  // one product may be fused with the sum
  test.cpu([=](auto& m) { cpu_kernels::magnitude_sqr(m[x], m[y], m[dst]); });
  test.native([=](auto& m) { kernels::magnitude_sqr(m[x], m[y], m[dst]); });
}

PERFTEST(Phase, family::arithmetic, sizes(), types(CV_32FC1), InPlace{}) {
  // The CPU's arctangent is a polynomial that is off by up to 0.0096 degrees.
  binary(test, coordinates(), angles(0.01),
         [](auto& x, auto& y, auto& dst) { cv::phase(x, y, dst, true); });
}

PERFTEST(CartToPolar, family::arithmetic, sizes(), types(CV_32FC1)) {
  auto x = test.input(coordinates());
  auto y = test.input(coordinates());
  auto length = test.output(same_length());
  // Here alone, the device takes a coarse quotient, off by 0.281. OpenCV promises "about 0.3".
  auto angle = test.output(angles(0.292));
  test.known(defects::short_vectors, test.shape().depth() == CV_32F);
  test.opencv([=](auto& m) { cv::cartToPolar(m[x], m[y], m[length], m[angle], true); });
}

PERFTEST(PolarToCart, family::arithmetic, sizes(), types(CV_32FC1)) {
  auto length = test.input(pixels(1, 256));
  auto angle = test.input(pixels(0, 360, {-360, 360}));
  // The CPU's sine comes from a table, and is off by up to 1e-6; times the length.
  const Elementwise tolerance = scaled(256, [](double peak) { return near(peak * 1e-6); });
  auto x = test.output(tolerance);
  auto y = test.output(tolerance);
  test.opencv([=](auto& m) { cv::polarToCart(m[length], m[angle], m[x], m[y], true); });
}

}  // namespace
}  // namespace oclperf
