// Operations that move, copy or convert pixels without combining them.

#include "cases/common.hpp"

namespace oclperf {
namespace {

PERFTEST(Transpose, family::layout, sizes(), types(CV_8UC1, CV_8UC4), InPlace{},
         Also{"inplace=yes"}) {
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

PERFTEST(copyTo, family::layout, sizes(), types(CV_8UC1, CV_8UC4), toggle("mask"),
         Also{"mask=yes"}) {
  auto src = test.input(pixels(0, 256));
  const OptionalMask mask(test);
  auto dst = masked_output(test, mask, exact());
  test.opencv([=](auto& m) { mask ? m[src].copyTo(m[dst], mask.on(m)) : m[src].copyTo(m[dst]); });
}

PERFTEST(setTo, family::layout, sizes(), types(CV_8UC1, CV_8UC4), toggle("mask"),
         Also{"mask=yes"}) {
  const OptionalMask mask(test);
  auto dst = masked_output(test, mask, exact());
  test.opencv([=](auto& m) { m[dst].setTo(cv::Scalar(1, 2, 3, 4), mask.on(m)); });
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

PERFTEST(SetIdentity, family::layout, sizes(), types(CV_8UC1, CV_32FC1)) {
  auto dst = test.output(exact());
  test.opencv([=](auto& m) { cv::setIdentity(m[dst], cv::Scalar(17, 18, 19, 20)); });
}

PERFTEST(Repeat, family::layout, sizes({"500x500", "1000x1000", "2000x2000"}),
         types(CV_8UC1, CV_32FC1)) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_size(test.size() * 2));
  test.opencv([=](auto& m) { cv::repeat(m[src], 2, 2, m[dst]); });
}

PERFTEST(MixChannels, family::layout, sizes(), types(CV_8UC2, CV_32FC2)) {
  const std::vector sources{test.input(pixels(0, 256)), test.input(pixels(0, 256))};
  const std::vector targets{test.output(exact()), test.output(exact())};
  std::vector<int> from_to;  // all channels of both, in reverse
  for (int last = 2 * test.shape().channels() - 1, i = 0; i <= last; ++i)
    from_to.insert(from_to.end(), {i, last - i});
  test.opencv([=](auto& m) {
    auto to = m[targets];
    cv::mixChannels(m[sources], to, from_to);
  });
}

PERFTEST(InsertChannel, family::layout, sizes(), types(CV_8UC3, CV_32FC3)) {
  auto plane = test.input(pixels(0, 256), test.shape().with_channels(1));
  auto image = test.update(noise(0, 256), exact());
  test.opencv([=](auto& m) { cv::insertChannel(m[plane], m[image], m[image].channels() / 2); });
}

PERFTEST(ExtractChannel, family::layout, sizes(), types(CV_8UC3, CV_32FC3)) {
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(exact(), test.shape().with_channels(1));
  test.opencv([=](auto& m) { cv::extractChannel(m[src], m[dst], m[src].channels() / 2); });
}

}  // namespace
}  // namespace oclperf
