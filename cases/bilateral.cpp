// The bilateral filter, and four ways of getting its weights.

#include "kernels/extras.hpp"

#include "cases/filter_offers.hpp"

namespace oclperf {

using Variant = kernels::BilateralVariant;

/// For manifests: the source with its border, and each tap of the round window as a weight and as
/// an offset in elements from its centre in that image.
static void offer_tables(Test& test, int d, double sigma_space, int border) {
  const double sigma = sigma_space > 0 ? sigma_space : 1;
  const int radius = kernels::bilateral_radius(d, sigma_space);
  const Shape padded = test.shape().with_size(test.size() + cv::Size(2 * radius, 2 * radius));
  offer_padded(test, 2 * radius + 1, border);
  std::vector<float> weights;
  std::vector<int> offsets;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      if (x * x + y * y > radius * radius) continue;
      weights.push_back(static_cast<float>(std::exp(-0.5 * (x * x + y * y) / sigma / sigma)));
      offsets.push_back((y * padded.size.width + x) * padded.channels());
    }
  }
  test.param("radius", std::vector{radius});
  test.param("space_weights", weights);
  test.param("space_offsets", offsets);
}

PERFTEST(Bilateral, family::filters, sizes(), types(CV_8UC1, CV_8UC3),
         axis("d", 5, 7, 15).within(-1, 1001).quick(7).edge(3, 7, 15, 35),
         option("sigmaColor", 50.0).edge(50, 10),
         option("sigmaSpace", 50.0).within(-1, 300).edge(50, 2), borders(cv::BORDER_REFLECT_101)) {
  const int d = test.get<int>("d");
  const auto colour = test.get<double>("sigmaColor");
  const auto space = test.get<double>("sigmaSpace");
  const int border = test.get<int>("border");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(near(1));  // a mean near a half may round either way
  test.opencv([=](auto& m) { cv::bilateralFilter(m[src], m[dst], d, colour, space, border); });
  test.native([=](auto& m) { kernels::bilateralFilter(m[src], m[dst], d, colour, space, border); });
  offer_tables(test, d, space, border);
  // Each tap of a round window gives a product and a sum, whatever its weight costs.
  test.needs_operations(2 * CV_PI * std::pow(std::max(d - 1, 2) / 2.0, 2));
  if (test.type() != CV_8UC1) return;
  for (const auto& named : {std::pair("lut", Variant::lut),
                            {"exp_int", Variant::exp_int},
                            {"exp_float", Variant::exp_float},
                            {"exp_float4", Variant::exp_float4}}) {
    test.impl(named.first, [=](auto& m) {
      kernels::bilateral_variant(m[src], m[dst], d, colour, space, border, named.second);
    });
  }
}

}  // namespace oclperf
