#include "harness/case/generators.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "harness/case/shape.hpp"
#include "harness/support/errors.hpp"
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

/// A BGR or BGRA picture at the size and channel count of `like`, mirrored for the check. A second
/// or fourth channel that it lacks holds its grey upside down, so that none is flat or a copy.
cv::Mat fitted(const cv::Mat& picture, const cv::Mat& like, bool mirrored) {
  const bool shrinks = picture.cols > like.cols && picture.rows > like.rows;
  cv::Mat result;
  cv::resize(picture, result, like.size(), 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  if (mirrored) cv::flip(result, result, 1);
  if (result.channels() == like.channels()) return result;
  cv::Mat grey;
  cv::cvtColor(result, grey, cv::COLOR_BGR2GRAY);
  if (result.channels() == 4) cv::cvtColor(result, result, cv::COLOR_BGRA2BGR);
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

/// The pixels of --image, with their values as they are.
void fill_with_picture(cv::Mat& image, const Source& source, Domain domain, cv::Size shift) {
  const cv::Mat picture =
      fitted(source.assets.user_pixels(image.elemSize1() > 1), image, source.for_check);
  Domain held;
  cv::minMaxIdx(picture.reshape(1), &held.low, &held.high);
  if (image.depth() < CV_32F) domain = domain.for_depth(image.depth());
  if (held.low < domain.low || held.high > domain.high) {
    throw Unsupported(fmt::format(
        "--image holds values from {:g} to {:g}, and this case takes {:g} to {:g} in {}", held.low,
        held.high, domain.low, domain.high, format_type(image.type())));
  }
  rolled(picture, shift).convertTo(image, image.type());
}

}  // namespace

void Pixels::operator()(cv::Mat& image, const Source& source) const {
  if (source.pattern != InputPattern::usual) {
    fill_with_pattern(image, source.pattern, domain, source.seed);
  } else if (source.assets.has_user_picture()) {
    fill_with_picture(image, source, stated ? domain : Domain(), image.size() * source.operand / 7);
  } else {
    usual(image, source);
  }
}

Generator noise(double low, double high) {
  return
      [=](cv::Mat& image, const Source& source) { fill_with_noise(image, low, high, source.seed); };
}

Generator pixels(double low, double high, Domain domain) {
  return pixels(noise(low, high), domain);
}

Generator pixels(Generator usual, Domain domain) { return Pixels{std::move(usual), domain}; }

Generator uniform(double low, double high) {
  // The largest float below `high` stays below it in every depth.
  return Pixels{
      noise(low, high), {low, std::nextafterf(static_cast<float>(high), -HUGE_VALF)}, false};
}

Generator sample_picture(std::string name) {
  return [name = std::move(name)](cv::Mat& image, const Source& source) {
    if (source.assets.has_user_picture())
      return fill_with_picture(image, source, {}, cv::Size(2, 1) * source.operand);
    fitted(source.assets.sample(name), image, source.for_check).convertTo(image, image.type());
  };
}

}  // namespace oclperf
