// Operations that move, copy or convert pixels without combining them.

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Transpose, family::layout, sizes(), types(CV_8UC1, CV_8UC4), InPlace{}) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), {{test.size().height, test.size().width}, test.type()});
  test.opencv([=](auto& m) { cv::transpose(m[src], m[dst]); });
}

PERFTEST(Flip, family::layout, sizes(), types(CV_8UC1, CV_8UC4),
         option("flipCode", 0).edge(0, 1, -1), InPlace{}) {
  const int code = test.get<int>("flipCode");
  test.known(defects::flip_in_place, test.in_place() && code < 0 && test.size().height % 2 == 1);
  unary(test, pixels(0, 256), exact(), [=](auto& src, auto& dst) { cv::flip(src, dst, code); });
}

PERFTEST(ConvertTo, family::layout, sizes(), types(CV_8UC1, CV_8UC4)) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_depth(CV_32F));
  test.opencv([=](auto& m) { m[src].convertTo(m[dst], CV_32F); });
}

PERFTEST(copyTo, family::layout, sizes(), types(CV_8UC1, CV_8UC4)) {
  unary(test, pixels(0, 256), exact(), [](auto& src, auto& dst) { src.copyTo(dst); });
}

PERFTEST(setTo, family::layout, sizes(), types(CV_8UC1, CV_8UC4)) {
  auto dst = test.output(exact());
  test.opencv([=](auto& m) { m[dst].setTo(cv::Scalar(1, 2, 3, 4)); });
}

constexpr const char* one_channel =
    "the type is that of each of the four planes: it has one channel";

PERFTEST(Merge, family::layout, sizes(), types(CV_8UC1, CV_32FC1)) {
  test.require(test.shape().channels() == 1, one_channel);
  std::vector<Image> planes(4);
  for (Image& plane : planes) plane = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_channels(4));
  test.opencv([=](auto& m) { cv::merge(m[planes], m[dst]); });
}

PERFTEST(Split, family::layout, sizes(), types(CV_8UC1, CV_32FC1)) {
  test.require(test.shape().channels() == 1, one_channel);
  auto src = test.input(pixels(0, 256), test.shape().with_channels(4));
  std::vector<Image> planes(4);
  for (Image& plane : planes) plane = test.output(exact());
  test.opencv([=](auto& m) {
    auto views = m[planes];
    cv::split(m[src], views);
  });
}

PERFTEST(CopyMakeBorder, family::layout, sizes(), types(CV_8UC1, CV_8UC4),
         borders(cv::BORDER_CONSTANT)) {
  const int border = test.get<int>("border");
  const cv::Scalar fill(10, 20, 30, 40);
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_size(test.size() + cv::Size(12, 12)));
  test.opencv([=](auto& m) { cv::copyMakeBorder(m[src], m[dst], 7, 5, 5, 7, border, fill); });
  test.native([=](auto& m) { kernels::copyMakeBorder(m[src], m[dst], 7, 5, 5, 7, border, fill); });
}

}  // namespace
}  // namespace oclperf
