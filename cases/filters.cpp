// Linear filters.

#include <opencv2/imgproc.hpp>

#include "harness/case/perftest.hpp"

namespace oclperf {

PERFTEST(Blur, sizes(), types(CV_8UC1, CV_8UC4), axis("ksize", 3), borders(cv::BORDER_CONSTANT)) {
  const int k = test.get<int>("ksize");
  const int border = test.get<int>("border");
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(near(1));
  test.opencv([=](auto& m) { cv::blur(m[src], m[dst], {k, k}, {-1, -1}, border); });
}

PERFTEST(GaussianBlur, sizes(), types(CV_8UC1, CV_8UC4, CV_32FC1, CV_32FC4), axis("ksize", 9),
         option("sigma", 0.0), borders(cv::BORDER_REFLECT_101)) {
  const int k = test.get<int>("ksize");
  const auto sigma = test.get<double>("sigma");
  const int border = test.get<int>("border");
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(near(test.shape().depth() < CV_32F ? 1 : 2e-4));
  test.opencv([=](auto& m) { cv::GaussianBlur(m[src], m[dst], {k, k}, sigma, sigma, border); });
}

}  // namespace oclperf
