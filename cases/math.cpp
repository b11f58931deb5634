// Elementary functions of floats, and polar coordinates.

#include "cases/common.hpp"
#include "kernels/cpu/magnitude_sqr.hpp"
#include "kernels/magnitude_sqr.hpp"

namespace oclperf {
namespace {

PERFTEST(Exp, sizes(), types(CV_32FC1)) {
  // The device takes 2^(x log2 e): rounding that exponent, up to 23, costs as many roundings.
  unary(test, uniform(5, 16), relative(24 * rounding),
        [](auto& src, auto& dst) { cv::exp(src, dst); });
}

PERFTEST(Log, sizes(), types(CV_32FC1)) {
  // An ulp a side; absolute below 1, since the logarithm passes through zero.
  unary(test, uniform(1, 10), relative(4 * rounding, 1),
        [](auto& src, auto& dst) { cv::log(src, dst); });
}

PERFTEST(pow, sizes(), types(CV_32FC1), option("power", -2.0).within(-16, 16)) {
  const auto power = test.get<double>("power");
  // A whole power is a few products. Another goes by a logarithm, whose error it multiplies.
  const double roundings = 4 + std::abs(power) * (power == std::trunc(power) ? 2 : 8);
  unary(test, uniform(5, 16), test.is_float() ? relative(roundings * rounding) : near(1),
        [=](auto& src, auto& dst) { cv::pow(src, power, dst); });
}

Generator coordinates() { return uniform(-256, 256); }

/// Two squares and their sum round, fused or not, and so does the root.
Elementwise same_length() { return relative(4 * rounding); }

PERFTEST(magnitude, sizes(), types(CV_32FC1)) {
  binary(test, coordinates(), same_length(),
         [](auto& x, auto& y, auto& dst) { cv::magnitude(x, y, dst); });
}

PERFTEST(MagnitudeSqr, sizes(), types(CV_32FC1)) {
  auto x = test.input(coordinates());
  auto y = test.input(coordinates());
  auto dst = test.output(relative(2 * rounding));  // one product may be fused with the sum
  test.cpu([=](auto& m) { kernels::cpu::magnitude_sqr(m[x], m[y], m[dst]); });
  test.native([=](auto& m) { kernels::magnitude_sqr(m[x], m[y], m[dst]); });
}

PERFTEST(Phase, sizes(), types(CV_32FC1)) {
  // The CPU's arctangent is a polynomial that is off by up to 0.0096 degrees.
  binary(test, coordinates(), angles(0.01),
         [](auto& x, auto& y, auto& dst) { cv::phase(x, y, dst, true); });
}

PERFTEST(CartToPolar, sizes(), types(CV_32FC1)) {
  auto x = test.input(coordinates());
  auto y = test.input(coordinates());
  auto length = test.output(same_length());
  // Here alone, the device takes a coarse quotient, off by 0.281. OpenCV promises "about 0.3".
  auto angle = test.output(angles(0.292));
  test.opencv([=](auto& m) { cv::cartToPolar(m[x], m[y], m[length], m[angle], true); });
}

PERFTEST(PolarToCart, sizes(), types(CV_32FC1)) {
  auto length = test.input(uniform(1, 256));
  auto angle = test.input(uniform(0, 360));
  // The CPU's sine comes from a table, and is off by up to 1e-6; times the length.
  auto x = test.output(near(256e-6));
  auto y = test.output(near(256e-6));
  test.opencv([=](auto& m) { cv::polarToCart(m[length], m[angle], m[x], m[y], true); });
}

}  // namespace
}  // namespace oclperf
