// Running sums.

#include "cases/common.hpp"
#include "cases/cpu/column_sum.hpp"
#include "kernels/extras.hpp"

namespace oclperf {
namespace {

PERFTEST(integral, family::reductions, sizes(), types(CV_8UC1), toggle("sqsum"),
         Also{"sqsum=yes"}) {
  const int depth = test.shape().depth() == CV_8U ? CV_32S : CV_64F;
  auto src = test.input(pixels(0, 256));
  // Sums of bytes wrap around alike on both sides. Doubles are added in another order.
  // With both signs they cancel, and so count by the size of their terms.
  const auto of_terms = [area = cv::Size2d(test.size()).area()](double peak) {
    return near(1e-13 * area * peak);
  };
  auto dst = test.output(depth == CV_32S ? exact() : relative(1e-13).scaled(256, of_terms),
                         test.shape().with_size(test.size() + cv::Size(1, 1)).with_depth(depth));
  if (test.get<bool>("sqsum")) {
    auto squares = test.output(
        relative(1e-13), test.shape().with_size(test.size() + cv::Size(1, 1)).with_depth(CV_64F));
    return test.opencv([=](auto& m) { cv::integral(m[src], m[dst], m[squares], depth, CV_64F); });
  }
  test.opencv([=](auto& m) { cv::integral(m[src], m[dst], depth); });
  test.native([=](auto& m) { kernels::integral(m[src], m[dst], depth); });
  // Manifests may name these two, and the fingerprint counts them.
  const cv::Size tiles((test.size().width + 255) / 256, (test.size().height + 31) / 32);
  test.temp({{tiles.width * 256, tiles.height}, CV_32SC1});
  test.temp({{tiles.height * 32, tiles.width}, CV_32SC1});
}

/// In doubles: a float that is added to thousands of times is itself far off.
void column_sum_by_definition(const cv::Mat& src, cv::Mat& dst) {
  cv::Mat sums = cv::Mat::zeros(1, src.cols, CV_64FC(src.channels()));
  for (int y = 0; y < src.rows; ++y) {
    cv::accumulate(src.row(y), sums);
    sums.convertTo(dst.row(y), dst.depth());
  }
}

PERFTEST(columnSum, family::reductions,
         sizes().edge("1x1", "67x1", "1x53", "7x5", "31x17", "64x256", "33x257", "18x700"),
         types(CV_32FC1)) {
  auto src = test.input(pixels(0, 256));
  // A sum passes through 16 additions in a work-item, 16 in a group, and one for each 256 rows.
  const int rows = test.size().height;
  const double error = (16 + rows / 512.0) * rounding;
  // With both signs they cancel, and so count by the size of their terms.
  auto dst = test.output(
      relative(error).scaled(256, [=](double peak) { return near(error * rows * peak); }));
  test.cpu([=](auto& m) { cpu_kernels::column_sum(m[src], m[dst]); });
  test.reference([=](auto& m) { column_sum_by_definition(m[src], m[dst]); });
  test.native([=](auto& m) { kernels::column_sum(m[src], m[dst]); });
}

}  // namespace
}  // namespace oclperf
