#include "harness/case/assets.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <memory>
#include <opencv2/imgproc.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

cv::Mat load_picture(const std::filesystem::path& path) {
  const auto bad = [&](const std::string& cause) {
    return UsageError(fmt::format("cannot read the image {}: {}", path.string(), cause));
  };
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw bad(error ? error.message() : "not a file");
  }
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info(path.c_str(), &width, &height, &channels) == 0) {
    throw bad(
        fmt::format("{} (PNG, JPEG, BMP, PPM, PGM, GIF and TGA are read)", stbi_failure_reason()));
  }
  if (long{width} * std::abs(height) > max_picture_pixels) {
    throw bad(fmt::format("{}x{} is more than {} pixels", width, height, max_picture_pixels));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load(path.c_str(), &width, &height, &channels, 3), stbi_image_free);
  if (!pixels) throw bad(fmt::format("the file is damaged ({})", stbi_failure_reason()));
  if (width < 1 || height < 1) throw bad("it has no pixels");
  cv::Mat picture;
  cv::cvtColor(cv::Mat(height, width, CV_8UC3, pixels.get()), picture, cv::COLOR_RGB2BGR);
  return picture;
}

Assets::Assets(const std::filesystem::path& image, std::filesystem::path workdir)
    : workdir_(std::move(workdir)) {
  if (!image.empty()) user_picture_ = load_picture(image);
}

std::filesystem::path Assets::sample_path(const std::string& name) const {
  std::filesystem::path path = workdir_ / name;
  if (!std::filesystem::is_regular_file(path)) {
    throw Unsupported(fmt::format(
        "{} is missing: get it with `scripts/samples.sh {}`, or name its folder with --workdir",
        path.string(), shell_word(workdir_.string())));
  }
  return path;
}

}  // namespace oclperf
