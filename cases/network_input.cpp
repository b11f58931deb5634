// Pipelines that turn a frame into a neural network's input.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// The chain rounds the resized pixels to bytes, in fixed point, and is then up to a level from the
/// true value. A fused kernel does not round.
Elementwise a_level_times(double scale) { return near(1.01 * scale); }

PERFTEST(Letterbox, family::pipelines,
         frame_sizes().edge("2x2", "34x18", "18x62", "130x66").also_in_edge("257x131"),
         types(CV_8UC3), axis("format", "bgr", "nv12").quick("nv12"),
         axis("side", 640).edge(64, 33, 7).within(1, 16384)) {
  const bool nv12 = test.get<std::string>("format") == "nv12";
  const int side = test.get<int>("side");
  const auto [cols, rows] = std::pair(test.size().width, test.size().height);
  test.require(test.type() == CV_8UC3, "the frame is 8UC3, or NV12 that stands for it");
  test.require(!nv12 || cols % 2 + rows % 2 == 0, "NV12 needs even sides");
  const double scale = 1.0 * side / std::max(cols, rows);
  const cv::Size fit(std::max(cvRound(cols * scale), 1), std::max(cvRound(rows * scale), 1));
  const cv::Size pad = cv::Size(side, side) - fit;
  const Shape square{{side, side}, CV_8UC3};

  auto src = test.input(pixels(0, 256), nv12 ? Shape{{cols, rows / 2 * 3}, CV_8UC1} : test.shape());
  auto dst = test.output(a_level_times(1.0 / 255), {{side, 3 * side}, CV_32FC1});
  auto bgr = nv12 ? test.temp(test.shape()) : src;
  auto small = test.temp({fit, CV_8UC3});
  auto boxed = test.temp(square);
  auto rgb = test.temp(square);
  auto floats = test.temp(square.with_depth(CV_32F));
  test.needs_only(src, 4 * scale * scale);
  test.per_frame();

  if (nv12)
    test.step("to BGR", [=](auto& m) { cv::cvtColor(m[src], m[bgr], cv::COLOR_YUV2BGR_NV12); });
  test.step("resize", [=](auto& m) { cv::resize(m[bgr], m[small], fit); });
  test.step("centre", [=](auto& m) {
    cv::copyMakeBorder(m[small], m[boxed], pad.height / 2, (pad.height + 1) / 2, pad.width / 2,
                       (pad.width + 1) / 2, cv::BORDER_CONSTANT, cv::Scalar::all(114));
  });
  test.step("to RGB", [=](auto& m) { cv::cvtColor(m[boxed], m[rgb], cv::COLOR_BGR2RGB); });
  test.step("divide", [=](auto& m) { m[rgb].convertTo(m[floats], CV_32F, 1.0 / 255); });
  test.step("planar", [=](auto& m) {
    std::vector planes{plane_of(m[dst], 0), plane_of(m[dst], 1), plane_of(m[dst], 2)};
    cv::split(m[floats], planes);
  });
  const auto format = nv12 ? kernels::FrameFormat::nv12 : kernels::FrameFormat::bgr;
  test.native([=](auto& m) { kernels::letterbox(m[src], m[dst], side, format); });
}

/// Upright boxes of a twentieth to a half of the frame's height, as a detector of people gives.
std::vector<cv::Rect> seeded_crops(cv::Size frame, int count) {
  cv::RNG random(50);
  std::vector<cv::Rect> crops(count);
  for (cv::Rect& crop : crops) {
    crop.height = std::max(cvRound(frame.height * random.uniform(0.05, 0.5)), 1);
    crop.width =
        std::clamp(cvRound(crop.height * random.uniform(0.3, 0.7)), 1, std::max(frame.width, 1));
    crop.x = random.uniform(0, frame.width - crop.width + 1);
    crop.y = random.uniform(0, frame.height - crop.height + 1);
  }
  return crops;
}

PERFTEST(CropBatch, family::pipelines, frame_sizes(), types(CV_8UC3),
         axis("crops", 50).edge(1, 3).also_in_edge(66).within(1, 4096)) {
  test.require(test.type() == CV_8UC3, "the frame is 8UC3");
  const int count = test.get<int>("crops");
  const auto crops = test.param("crops", seeded_crops(test.size(), count));
  const cv::Size size(64, 128);
  const cv::Scalar mean(123.675, 116.28, 103.53);  // ImageNet's, as red, green and blue
  const cv::Scalar deviation(58.395, 57.12, 57.375);
  const cv::Scalar scale(1 / deviation[0], 1 / deviation[1], 1 / deviation[2]);
  const Shape strip{{size.width, count * size.height}, CV_8UC3};

  auto src = test.input(pixels(0, 256));
  auto dst = test.output(a_level_times(scale[1]), {{3 * size.area(), count}, CV_32FC1});
  auto resized = test.temp(strip);
  auto rgb = test.temp(strip);
  auto centred = test.temp(strip.with_depth(CV_32F));
  auto normal = test.temp(strip.with_depth(CV_32F));
  cv::Rect largest;
  for (const cv::Rect& crop : crops) largest = crop.area() > largest.area() ? crop : largest;
  test.needs_only(src, 3.0 * std::min(largest.area(), size.area()) / test.shape().bytes());
  test.per_frame();

  // Only the resizing needs a loop. The crops lie in one strip, and every other step is one call.
  test.step("crop and resize", [=](auto& m) {
    for (int i = 0; i < count; ++i) {
      auto slot = m[resized].rowRange(i * size.height, (i + 1) * size.height);
      cv::resize(m[src](crops[i]), slot, size);
    }
  });
  test.step("to RGB", [=](auto& m) { cv::cvtColor(m[resized], m[rgb], cv::COLOR_BGR2RGB); });
  test.step("normalise", [=](auto& m) {
    cv::subtract(m[rgb], mean, m[centred], cv::noArray(), CV_32F);
    cv::multiply(m[centred], scale, m[normal]);
  });
  test.step("planar", [=](auto& m) {
    const auto plane = [&](int c) {
      return m[dst].colRange(c * size.area(), (c + 1) * size.area());
    };
    std::vector planes{plane(0), plane(1), plane(2)};
    cv::split(m[normal].reshape(3, count), planes);
  });
  test.native([=](auto& m) { kernels::cropBatch(m[src], m[dst], crops, size, mean, deviation); });
}

}  // namespace
}  // namespace oclperf
