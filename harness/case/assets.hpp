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

/// The folder of sample data: `workdir`, or if that is empty, `samples` beside the program; for
/// an installed one, oclperf/samples in the user's cache.
std::filesystem::path sample_folder(const std::filesystem::path& workdir);

class Assets {
 public:
  /// `image` is empty if generated inputs are not replaced.
  explicit Assets(const std::filesystem::path& image = {},
                  const std::filesystem::path& workdir = {});

  /// The picture of --image in BGR, or an empty one.
  [[nodiscard]] const cv::Mat& user_picture() const { return user_picture_; }

  /// The path of a sample file. Throws Unsupported, saying how to get it, if it is missing.
  [[nodiscard]] std::filesystem::path sample_path(const std::string& name) const;

  /// A sample picture in BGR, decoded once. Throws Unsupported if it is missing or damaged.
  [[nodiscard]] const cv::Mat& sample(const std::string& name) const;

 private:
  mutable std::map<std::string, cv::Mat> samples_;
  cv::Mat user_picture_;
  std::filesystem::path workdir_;
};

}  // namespace oclperf
