#include "harness/case/generators.hpp"

#include <opencv2/imgproc.hpp>

#include "harness/support/hash.hpp"

namespace oclperf {
namespace {

/// Each row has a seed of its own, so the contents do not depend on the number of threads.
void fill_with_noise(cv::Mat& image, double low, double high, std::uint64_t seed) {
  cv::parallel_for_(cv::Range(0, image.rows), [&](const cv::Range& range) {
    for (int y = range.start; y < range.end; ++y) {
      cv::RNG random(hash_bytes(&y, sizeof y, seed));
      random.fill(image.row(y).reshape(1), cv::RNG::UNIFORM, low, high, /*saturateRange=*/true);
    }
  });
}

/// A BGR picture at the size and channel count of `like`, mirrored for the check. A second or
/// fourth channel holds the picture's grey upside down, so that no channel is flat or a copy.
cv::Mat fitted(const cv::Mat& picture, const cv::Mat& like, bool mirrored) {
  const bool shrinks = picture.cols > like.cols && picture.rows > like.rows;
  cv::Mat result;
  cv::resize(picture, result, like.size(), 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  if (mirrored) cv::flip(result, result, 1);
  cv::Mat grey;
  cv::cvtColor(result, grey, cv::COLOR_BGR2GRAY);
  if (like.channels() < 3) result = grey;
  if (like.channels() % 2 == 0) {
    cv::Mat extra;
    cv::flip(grey, extra, 0);
    cv::merge(std::vector{result, extra}, result);
  }
  return result;
}

/// Moves a picture down and to the right, wrapping around.
cv::Mat rolled(const cv::Mat& picture, cv::Size by) {
  const int right = by.width % picture.cols;
  const int down = by.height % picture.rows;
  cv::Mat padded;
  cv::copyMakeBorder(picture, padded, down, 0, right, 0, cv::BORDER_WRAP);
  return padded(cv::Rect({}, picture.size()));
}

}  // namespace

Generator noise(double low, double high) {
  return
      [=](cv::Mat& image, const Source& source) { fill_with_noise(image, low, high, source.seed); };
}

Generator uniform(double low, double high) {
  return [=](cv::Mat& image, const Source& source) {
    const cv::Mat& picture = source.assets.user_picture();
    if (picture.empty()) return fill_with_noise(image, low, high, source.seed);
    const double top = image.depth() < CV_32F ? high - 1 : low + (high - low) * 255 / 256;
    rolled(fitted(picture, image, source.for_check), image.size() * source.operand / 7)
        .convertTo(image, image.type(), (top - low) / 255, low);
  };
}

Generator sample_picture(std::string name) {
  return [name = std::move(name)](cv::Mat& image, const Source& source) {
    const bool replaced = !source.assets.user_picture().empty();
    const cv::Mat& picture = replaced ? source.assets.user_picture() : source.assets.sample(name);
    rolled(fitted(picture, image, source.for_check),
           cv::Size(2, 1) * (replaced ? source.operand : 0))
        .convertTo(image, image.type());
  };
}

}  // namespace oclperf
