// cameraPipe.

#include "embedded/camera_pipe.hpp"

#include <algorithm>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

/// As camera_pipe.cl lays it out.
struct CameraArgument {
  float black;
  float to_byte;
  cv::Vec3f gains;
  cv::Matx33f matrix;
  std::array<uchar, 256> gamma;
};

void camera_through_opencv(cv::InputArray raw, cv::OutputArray dst,
                           const CameraSettings& settings) {
  cv::Mat mosaic;
  cv::subtract(raw, settings.black, mosaic);
  const cv::Vec3f& gains = settings.gains;
  const cv::Mat quad = (cv::Mat_<float>(2, 2) << gains[2], gains[1], gains[1], gains[0]);
  cv::multiply(mosaic, cv::repeat(quad, mosaic.rows / 2, mosaic.cols / 2), mosaic, 1, CV_16U);
  cv::Mat bgr;
  cv::cvtColor(mosaic, bgr, cv::COLOR_BayerBG2BGR);
  cv::transform(bgr, bgr, settings.colour_matrix);
  bgr.convertTo(bgr, CV_8U, 255.0 / (settings.white - settings.black));
  cv::LUT(bgr, settings.gamma, bgr);
  bgr.copyTo(dst);
}

}  // namespace

void cameraPipe(cv::InputArray src, cv::OutputArray dst, const CameraSettings& settings) {
  if (src.type() != CV_16UC1 || std::min(src.cols(), src.rows()) < 4 ||
      src.cols() % 2 + src.rows() % 2 > 0)
    CV_Error(cv::Error::StsBadArg, "cameraPipe takes 16UC1 with even sides of 4 or more");
  if (settings.gamma.size() != 256 || settings.black < 0 || settings.white <= settings.black)
    CV_Error(cv::Error::StsBadArg,
             "cameraPipe takes a gamma table of 256 entries, and 0 <= black < white");
  const auto native = [&](Call& call) {
    call.identify("CameraPipe");
    const cv::UMat out = call.output(call.src.size(), CV_8UC3);
    CameraArgument camera{static_cast<float>(settings.black),
                          static_cast<float>(255.0 / (settings.white - settings.black)),
                          settings.gains,
                          settings.colour_matrix,
                          {}};
    std::ranges::copy(settings.gamma, camera.gamma.begin());
    const cv::Size group = call.fitted({32, call.tunable("height", 8, {2, 4, 8})});
    call.launch(
        camera_pipe_source, "camera_pipe", ImageOptions{call.src, out, cv::BORDER_REPLICATE, group},
        {{divide_up(out.cols, 4), out.rows / 2}, group}, reads(call.src), writes(out), camera);
  };
  dispatch(src, dst, native,
           [&](cv::InputArray from) { camera_through_opencv(from, dst, settings); });
}

}  // namespace oclperf::kernels
