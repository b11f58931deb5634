// Changes of scale, and resampling by a map.

#include "cases/common.hpp"

namespace oclperf {
namespace {

Axis resize_interpolations() {
  return optional_choice("interp", {{"linear", cv::INTER_LINEAR},
                                    {"nearest", cv::INTER_NEAREST},
                                    {"cubic", cv::INTER_CUBIC},
                                    {"area", cv::INTER_AREA},
                                    {"linear_exact", cv::INTER_LINEAR_EXACT}});
}

PERFTEST(resize, family::geometry, sizes(), types(CV_8UC1, CV_8UC4),
         axis("scale", 2.0, 0.5).within(1e-4, 1e4).edge(2, 0.5, 1.3), resize_interpolations(),
         Also{"interp=nearest,cubic,area,linear_exact type=8UC1,8UC3 size=1000x1000,4000x4000"},
         Also{"type=8UC3"}) {
  const Shape result = test.shape().scaled(test.get<double>("scale"));
  const int interpolation = test.get<int>("interp");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(interpolated(test, false), result);
  test.opencv([=](auto& m) { cv::resize(m[src], m[dst], result.size, 0, 0, interpolation); });
  test.native([=](auto& m) { kernels::resize(m[src], m[dst], result.size, 0, 0, interpolation); });
  test.needs_only(src, 4 * std::pow(test.get<double>("scale"), 2));  // four taps a result
  test.known(defects::coarse_sampler, interpolation == cv::INTER_LINEAR && !test.is_float());
}

/// Each pixel's column or row, scaled about the centre.
Generator scaled_positions(double scale, bool of_rows) {
  return [=](cv::Mat& map, const Source&) {
    const double centre = (of_rows ? map.rows : map.cols) / 2.0;
    map.forEach<float>([=](float& position, const int* at) {
      position = static_cast<float>((at[of_rows ? 0 : 1] - centre) * scale + centre);
    });
  };
}

// Only a scale above 1 reaches the border.
PERFTEST(remap, family::geometry, sizes(), types(CV_8UC1, CV_8UC4),
         option("scale", 0.75).within(-100, 100).edge(0.75, 1.25),
         interpolations().usually("linear").edge("linear"), borders(cv::BORDER_CONSTANT),
         InPlace{}) {
  const int interpolation = test.get<int>("interp");
  const int border = test.get<int>("border");
  auto src = test.input(pixels(0, 256));
  auto x = test.input(scaled_positions(test.get<double>("scale"), false), {test.size(), CV_32FC1});
  auto y = test.input(scaled_positions(test.get<double>("scale"), true), {test.size(), CV_32FC1});
  auto dst = test.output(interpolated(test, true));
  test.opencv([=](auto& m) { cv::remap(m[src], m[dst], m[x], m[y], interpolation, border); });
  test.native([=](auto& m) { kernels::remap(m[src], m[dst], m[x], m[y], interpolation, border); });
  test.known(defects::warp_in_place, test.in_place());
  test.needs_only(src, std::pow(test.get<double>("scale"), 2));
}

/// The CPU rounds a half up and the device to even. Floats take two short sequential sums.
Elementwise pyramid_tolerance(const Test& test) { return a_level_or(test, 256 * 4 * rounding); }

PERFTEST(pyrDown, family::geometry, sizes(), types(CV_8UC1, CV_8UC4),
         borders(cv::BORDER_REFLECT_101).edge("reflect101", "replicate", "reflect", "wrap")) {
  const cv::Size half = (test.size() + cv::Size(1, 1)) / 2;
  const int border = test.get<int>("border");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(pyramid_tolerance(test), test.shape().with_size(half));
  test.opencv([=](auto& m) { cv::pyrDown(m[src], m[dst], half, border); });
  test.native([=](auto& m) { kernels::pyrDown(m[src], m[dst], half, border); });
}

PERFTEST(pyrUp, family::geometry, sizes({"500x500", "1000x1000", "2000x2000"}),
         types(CV_8UC1, CV_8UC4)) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(pyramid_tolerance(test), test.shape().scaled(2));
  test.opencv([=](auto& m) { cv::pyrUp(m[src], m[dst]); });
  test.native([=](auto& m) { kernels::pyrUp(m[src], m[dst]); });
}

PERFTEST(BuildPyramid, family::geometry, sizes(), types(CV_8UC1, CV_32FC1),
         option("maxlevel", 4).within(1, 16)) {
  std::vector<Image> levels{test.input(pixels(hills))};
  Shape shape = test.shape();
  for (int level = 1; level <= test.get<int>("maxlevel"); ++level) {
    shape.size = {(shape.size.width + 1) / 2, (shape.size.height + 1) / 2};
    levels.push_back(test.output(a_level_or(test, 256 * 8 * level * rounding),
                                 shape));  // floats: two chains of sums a level
  }
  test.opencv([=](auto& m) {
    auto pyramid = m[levels];
    cv::buildPyramid(m[levels[0]], pyramid, static_cast<int>(levels.size()) - 1);
  });
}

}  // namespace
}  // namespace oclperf
