// letterbox and cropBatch.

#include <algorithm>

#include "embedded/crop_batch.hpp"
#include "embedded/letterbox.hpp"
#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

/// 512 bytes of arguments; every device takes 1024.
constexpr int most_crops = 64;

struct LetterboxOptions {
  ImageOptions image;
  bool nv12;

  void define(Macros& macros) const {
    image.define(macros);
    macros("NV12", nv12);
  }
};

struct CropOptions {
  ImageOptions image;

  void define(Macros& macros) const {
    image.define(macros);
    macros("MOST_CROPS", most_crops);
  }
};

void require_exact_taps(cv::Size from, cv::Size to) {
  require(1.0 * std::max(from.width, from.height) * std::max(to.width, to.height) < 0x1p30,
          "our pipelines place their taps in 31 bits");
}

cv::Rect place_in_square(cv::Size frame, int side) {
  const double scale = 1.0 * side / std::max(frame.width, frame.height);
  const cv::Size size(std::max(cvRound(frame.width * scale), 1),
                      std::max(cvRound(frame.height * scale), 1));
  return {{(side - size.width) / 2, (side - size.height) / 2}, size};
}

/// Writes each channel of BGR, in reverse, times `scale` plus `shift`, to a plane of a continuous
/// image.
void write_planes(const cv::Mat& bgr, const cv::Scalar& scale, const cv::Scalar& shift,
                  const cv::Mat& planes) {
  for (int c = 0; c < 3; ++c) {
    cv::Mat channel;
    cv::extractChannel(bgr, channel, 2 - c);
    cv::Mat plane = planes.reshape(1, 3).row(c).reshape(1, bgr.rows);
    channel.convertTo(plane, CV_32F, scale[c], shift[c]);
  }
}

}  // namespace

void letterbox(cv::InputArray src, cv::OutputArray dst, int side, FrameFormat format) {
  const bool nv12 = format == FrameFormat::nv12;
  const bool fits = nv12 ? src.type() == CV_8UC1 && src.rows() % 3 == 0 && src.cols() % 2 == 0
                         : src.type() == CV_8UC3;
  if (src.empty() || !fits || side < 1 || side > 16384)
    CV_Error(cv::Error::StsBadArg,
             "letterbox takes 8UC3, or NV12 as 8UC1, and a side of 1 to 16384");
  const cv::Size frame(src.cols(), nv12 ? src.rows() / 3 * 2 : src.rows());
  const cv::Rect place = place_in_square(frame, side);
  const auto native = [&](Call& call) {
    require_exact_taps(frame, place.size());
    call.identify("Letterbox", frame, CV_8UC3, {{"format", nv12 ? "nv12" : "bgr"}, {"side", side}});
    const cv::UMat out = call.output({side, 3 * side}, CV_32FC1);
    const cv::Size group = call.fitted(
        {call.tunable("width", 64, {32, 64, 128}), call.tunable("height", 4, {1, 2, 4, 8})});
    call.launch(letterbox_source, "letterbox",
                LetterboxOptions{{call.src, out, cv::BORDER_REPLICATE, group}, nv12},
                {{side, side}, group}, reads(call.src), writes(out),
                std::array{place.x, place.y, place.width, place.height});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::Mat bgr;
    nv12 ? cv::cvtColor(from, bgr, cv::COLOR_YUV2BGR_NV12) : from.copyTo(bgr);
    const cv::Mat square(side, side, CV_8UC3, cv::Scalar::all(114));
    cv::resize(bgr, square(place), place.size());
    const cv::Mat planes(3 * side, side, CV_32FC1);
    write_planes(square, cv::Scalar::all(1.0 / 255), {}, planes);
    planes.copyTo(dst);
  });
}

void cropBatch(cv::InputArray src, cv::OutputArray dst, const std::vector<cv::Rect>& crops,
               cv::Size size, const cv::Scalar& mean, const cv::Scalar& deviation) {
  const auto is_inside = [whole = src.size()](const cv::Rect& crop) {
    return !crop.empty() && crop.x >= 0 && crop.y >= 0 && crop.width <= whole.width - crop.x &&
           crop.height <= whole.height - crop.y;
  };
  if (src.type() != CV_8UC3 || size.empty() || cv::Size2d(size).area() > 0x1p26 ||
      !std::ranges::all_of(crops, is_inside))
    CV_Error(cv::Error::StsBadArg,
             "cropBatch takes 8UC3, rectangles within it, and a size of 1 to 2^26 pixels");
  const int count = static_cast<int>(crops.size());
  const cv::Scalar scale(1 / deviation[0], 1 / deviation[1], 1 / deviation[2]);
  const cv::Scalar shift = -mean.mul(scale);
  const auto native = [&](Call& call) {
    require(std::max(call.src.cols, call.src.rows) <= USHRT_MAX,
            "our crop kernel takes sides of 65535 at most");
    require_exact_taps(call.src.size(), size);
    call.identify("CropBatch", {{"crops", count}});
    const cv::UMat out = call.output({3 * size.area(), count}, CV_32FC1);
    const cv::Size group = call.fitted({call.tunable("group", 256, {64, 128, 256}), 1});
    for (int first = 0; first < count; first += most_crops) {
      const int now = std::min(count - first, most_crops);
      std::array<cv::Rect_<ushort>, most_crops> some{};
      std::copy_n(crops.begin() + first, now, some.begin());
      call.launch(crop_batch_source, "crop_batch",
                  CropOptions{{call.src, out, cv::BORDER_REPLICATE, group}},
                  {{size.area(), now}, group}, reads(call.src), writes(out), some, first, now, size,
                  cv::Scalar_<float>(scale), cv::Scalar_<float>(shift));
    }
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    const cv::Mat bgr = from.getMat();
    const cv::Mat batch(count, 3 * size.area(), CV_32FC1);
    cv::Mat resized;
    for (int i = 0; i < count; ++i) {
      cv::resize(bgr(crops[i]), resized, size);
      write_planes(resized, scale, shift, batch.row(i));
    }
    batch.copyTo(dst);
  });
}

}  // namespace oclperf::kernels
