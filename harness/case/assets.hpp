// The files that inputs come from: the picture of --image, and the sample data of --workdir.
#pragma once

#include <filesystem>
#include <map>
#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf {

/// The most pixels that a picture file may have.
inline constexpr long max_picture_pixels = 1L << 28;

/// Decodes a picture to 8-bit BGR. Throws UsageError with the cause.
cv::Mat load_picture(const std::filesystem::path& path);

/// The same with the depth and the channels that the file has: 8 or 16 bits, and grey, grey and
/// alpha, BGR or BGRA.
cv::Mat load_pixels(const std::filesystem::path& path);

/// The folder of sample data: `workdir`, or if that is empty, `samples` beside the program; for
/// an installed one, oclperf/samples in the user's cache.
std::filesystem::path sample_folder(const std::filesystem::path& workdir);

class Assets {
 public:
  /// `image` is empty if generated inputs are not replaced.
  explicit Assets(const std::filesystem::path& image = {},
                  const std::filesystem::path& workdir = {});

  [[nodiscard]] bool has_user_picture() const { return !user_picture_.empty(); }

  /// The picture of --image in 8-bit BGR, or an empty one.
  [[nodiscard]] const cv::Mat& user_picture() const;

  /// The same with its alpha channel if it has one, and its 16 bits if it has them and they are
  /// wanted.
  [[nodiscard]] cv::Mat user_pixels(bool wide_wanted) const;

  /// How often those two were called: an input that raises it comes from the picture.
  [[nodiscard]] std::size_t picture_uses() const { return picture_uses_; }

  /// The path of a sample file. Throws Unsupported, saying how to get it, if it is missing.
  [[nodiscard]] std::filesystem::path sample_path(const std::string& name) const;

  /// A sample picture in BGR, decoded once. Throws Unsupported if it is missing or damaged.
  [[nodiscard]] const cv::Mat& sample(const std::string& name) const;

 private:
  mutable std::map<std::string, cv::Mat> samples_;
  cv::Mat user_picture_;
  cv::Mat user_pixels_;
  mutable std::size_t picture_uses_ = 0;
  std::filesystem::path workdir_;
};

}  // namespace oclperf
