#include "harness/manifest/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "harness/case/patterns.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/spelling.hpp"

namespace oclperf {
namespace {

double white_of(int depth) { return depth >= CV_32F ? 1 : Domain().for_depth(depth).high; }

}  // namespace

PixelLayout::PixelLayout(const std::vector<std::string>& words, int type) : type_(type) {
  const std::vector<std::string> known{"planar",     "rgba",  "swap_rb", "float",
                                       "normalized", "unorm", "integer"};
  for (const std::string& word : words) {
    if (std::ranges::count(known, word) == 0) throw UsageError(unknown_name("layout", word, known));
  }
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  const int channels = CV_MAT_CN(type);
  if (channels < 3 && (has("rgba") || has("swap_rb"))) {
    throw UsageError(fmt::format(
        "rgba and swap_rb need three or four channels, and it is {}: limit the types with \"set\"",
        format_type(type)));
  }
  if (has("unorm") && has("integer")) throw UsageError("it cannot be both unorm and integer");
  swap_rb_ = has("swap_rb");
  rgba_ = has("rgba") && channels == 3;
  planar_ = has("planar") && channels > 1;
  normalized_ = has("normalized");
  float_ = (has("float") || normalized_) && CV_MAT_DEPTH(type) < CV_32F;
  if (has("unorm") || has("integer")) integer_image_ = has("integer");
}

double PixelLayout::unit() const { return normalized_ ? white_of(CV_MAT_DEPTH(type_)) : 1; }

Shape PixelLayout::shape_for(Shape shape) const {
  if (rgba_) shape = shape.with_channels(4);
  if (float_) shape = shape.with_depth(CV_32F);
  if (!planar_) return shape;
  return shape.with_size({shape.size.width, shape.size.height * shape.channels()}).with_channels(1);
}

cv::Mat PixelLayout::from_case(const cv::Mat& image) const {
  std::vector<cv::Mat> planes;
  cv::split(image, planes);
  if (swap_rb_) std::swap(planes[0], planes[2]);
  if (rgba_) planes.emplace_back(image.size(), image.depth(), white_of(image.depth()));
  cv::Mat result;
  planar_ ? cv::vconcat(planes, result) : cv::merge(planes, result);
  if (float_) result.convertTo(result, CV_32F, 1 / unit());
  return result;
}

cv::Mat PixelLayout::to_case(const cv::Mat& image) const {
  cv::Mat values = image;
  if (float_) image.convertTo(values, CV_MAT_DEPTH(type_), unit());
  std::vector<cv::Mat> planes;
  if (planar_) {
    const int rows = image.rows / (rgba_ ? 4 : CV_MAT_CN(type_));
    for (int y = 0; y < image.rows; y += rows) planes.push_back(values.rowRange(y, y + rows));
  } else {
    cv::split(values, planes);
  }
  if (rgba_) planes.pop_back();
  if (swap_rb_) std::swap(planes[0], planes[2]);
  cv::Mat result;
  cv::merge(planes, result);
  return result;
}

}  // namespace oclperf
