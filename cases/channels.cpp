// Three channels or four? One operation on a three-channel image, done in three ways.

#include "cases/common.hpp"

namespace oclperf {
namespace {

Axis video_sizes() {
  return sizes({"640x480", "1280x720", "1920x1080", "3840x2160"}).quick("1280x720");
}

Axis modes() { return axis("mode", "pure", "split", "convert").quick("pure", "convert"); }

/// `pure` runs `operation` on three channels, `split` on each plane, and `convert` on four
/// channels. Each is checked against `pure` on the CPU, so all three must give the same picture.
template <class Operation>
void declare_modes(Test& test, Elementwise tolerance, Shape result, Operation operation) {
  test.require(test.shape().channels() == 3, "this case is about images with three channels");
  test.choose_among("mode");
  auto src = test.input(pixels(0, 256));
  auto dst = test.output(tolerance, result);
  const auto pure = [=](auto& m) { operation(m[src], m[dst]); };
  const auto mode = test.get<std::string>("mode");
  if (mode == "pure") return test.opencv(pure);
  test.reference(pure);

  if (mode == "convert") {
    auto wide_src = test.temp(test.shape().with_channels(4));
    auto wide_dst = test.temp(result.with_channels(4));
    return test.opencv([=](auto& m) {
      cv::cvtColor(m[src], m[wide_src], cv::COLOR_BGR2BGRA);
      operation(m[wide_src], m[wide_dst]);
      cv::cvtColor(m[wide_dst], m[dst], cv::COLOR_BGRA2BGR);
    });
  }
  std::vector<Image> src_planes;
  std::vector<Image> dst_planes;
  for (int c = 0; c < 3; ++c) {
    src_planes.push_back(test.temp(test.shape().with_channels(1)));
    dst_planes.push_back(test.temp(result.with_channels(1)));
  }
  test.opencv([=](auto& m) {
    auto planes = m[src_planes];
    cv::split(m[src], planes);
    for (int c = 0; c < 3; ++c) operation(planes[c], m[dst_planes[c]]);
    cv::merge(m[dst_planes], m[dst]);
  });
}

PERFTEST(Resize3vs4, family::geometry, video_sizes(), types(CV_8UC3, CV_32FC3), modes()) {
  const Shape half = test.shape().scaled(0.5);
  const bool even = test.size() == half.size * 2;
  test.known(defects::coarse_sampler, !test.is_float());
  declare_modes(test, interpolated(test, even), half,
                [=](const auto& from, auto& to) { cv::resize(from, to, half.size); });
}

PERFTEST(Subtract3vs4, family::arithmetic, video_sizes(), types(CV_8UC3, CV_32FC3), modes()) {
  declare_modes(test, exact(), test.shape(),
                [](const auto& from, auto& to) { cv::subtract(from, cv::Scalar::all(14), to); });
}

}  // namespace
}  // namespace oclperf
