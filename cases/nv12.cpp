// BGR to NV12: the Y plane, then interleaved U and V at half resolution; BT.601, limited range.

#include <oclperf/kernels.hpp>
#include <oclperf/perftest.hpp>

namespace oclperf {
namespace {

/// The interleaved chroma of an NV12 image, as two channels.
template <class Matrix>
Matrix chroma_of(const Matrix& nv12) {
  return nv12.rowRange(nv12.rows / 3 * 2, nv12.rows).reshape(2);
}

/// OpenCV converts only to planar I420, so the two chroma planes are then interleaved.
void declare_corner(Test& test, Image src, Image dst) {
  const cv::Size size = test.size();
  auto planes = test.temp({{size.width, size.height / 2}, CV_8UC1});
  test.opencv([=](auto& m) {
    cv::cvtColor(m[src], m[dst], cv::COLOR_BGR2YUV_I420);
    m[dst].rowRange(size.height, m[dst].rows).copyTo(m[planes]);
    const auto stacked = m[planes].reshape(1, size.height);
    cv::merge(std::vector{stacked.rowRange(0, size.height / 2),
                          stacked.rowRange(size.height / 2, size.height)},
              chroma_of(m[dst]));
  });
}

/// The definition: BT.601's chroma of each block's exact mean.
void average_by_definition(const cv::Mat& bgr, cv::Mat& nv12) {
  cv::cvtColor(bgr, nv12, cv::COLOR_BGR2YUV_I420);
  cv::Mat_<cv::Vec2b> uv = chroma_of(nv12);
  uv.forEach([&](cv::Vec2b& pixel, const int* at) {
    const auto* upper = bgr.ptr<cv::Vec3b>(2 * at[0], 2 * at[1]);
    const auto* lower = bgr.ptr<cv::Vec3b>(2 * at[0] + 1, 2 * at[1]);
    const cv::Vec3d mean =
        (cv::Vec3d(upper[0]) + cv::Vec3d(upper[1]) + cv::Vec3d(lower[0]) + cv::Vec3d(lower[1])) / 4;
    pixel =
        cv::Vec2d(128 + mean.dot({0.439, -0.291, -0.148}), 128 + mean.dot({-0.071, -0.368, 0.439}));
  });
}

/// OpenCV has no such conversion: the chroma of a half-size image replaces that of I420.
void declare_average(Test& test, Image src, Image dst) {
  const Shape half_size = test.shape().scaled(0.5);
  auto half = test.temp(half_size);
  auto ycrcb = test.temp(half_size);
  auto cbcr = test.temp(half_size.with_channels(2));
  test.reference([=](auto& m) { average_by_definition(m[src], m[dst]); });
  test.opencv([=](auto& m) {
    constexpr double to_limited_range = 224.0 / 255;
    cv::cvtColor(m[src], m[dst], cv::COLOR_BGR2YUV_I420);
    cv::resize(m[src], m[half], half_size.size, 0, 0, cv::INTER_AREA);
    cv::cvtColor(m[half], m[ycrcb], cv::COLOR_BGR2YCrCb);
    cv::mixChannels(std::vector{m[ycrcb]}, std::vector{m[cbcr]}, {2, 0, 1, 1});
    m[cbcr].convertTo(chroma_of(m[dst]), CV_8U, to_limited_range, 128 * (1 - to_limited_range));
  });
}

PERFTEST(NV12, family::tones,
         sizes({"1280x720", "1920x1080", "3840x2160"})
             .edge("2x2", "66x2", "2x54", "6x10", "34x18", "64x48", "130x66", "332x202"),
         types(CV_8UC3), axis("chroma", "corner", "average").quick("corner", "average")) {
  const auto chroma = test.get<kernels::Chroma>("chroma");
  const bool corner = chroma == kernels::Chroma::corner;
  const auto [width, height] = test.size();
  test.require(width % 2 == 0 && height % 2 == 0, "NV12 needs an even width and height");
  test.per_frame();
  auto src = test.input(pixels(0, 256));
  // One rounding separates fixed from floating point. OpenCV's way to the average rounds three
  // more times, which adds up to 2.2 at most.
  auto dst = test.output(near(corner ? 1 : 2), {{width, height / 2 * 3}, CV_8UC1});
  (corner ? declare_corner : declare_average)(test, src, dst);
  test.native([=](auto& m) { kernels::bgrToNV12(m[src], m[dst], chroma); });
}

}  // namespace
}  // namespace oclperf
