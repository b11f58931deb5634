#include "harness/case/assets.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <unistd.h>

#include <fstream>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Feeds stb_image, which takes a PPM, BMP or JPEG that ends early for a whole one.
struct Reader {
  static int read(void* user, char* data, int size) {
    constexpr int read_ahead = 128;  // what it asks for when it needs just one more byte
    auto& self = *static_cast<Reader*>(user);
    const auto got = static_cast<int>(self.file.sgetn(data, size));
    self.ended_early |= got == 0 || (got < size && size != read_ahead);
    return got;
  }
  static void skip(void* user, int bytes) {
    static_cast<Reader*>(user)->file.pubseekoff(bytes, std::ios::cur);
  }
  static int at_end(void* user) { return static_cast<Reader*>(user)->file.sgetc() == EOF ? 1 : 0; }

  std::filebuf file;
  bool ended_early = false;
};

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

bool is_installed() { return std::filesystem::exists(program_folder() / "oclperf-samples"); }

const char* fetching_script() { return is_installed() ? "oclperf-samples" : "scripts/samples.sh"; }

/// stb_image 2.27 leaves the 16-bit samples of a PGM or PPM in the file's byte order.
bool swaps_netpbm_bytes() {
  constexpr std::string_view one("P5 1 1 65535\n\0\1", 15);
  int ignored = 0;
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> value(
      stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(one.data()), one.size(), &ignored,
                               &ignored, &ignored, 0),
      stbi_image_free);
  return value && *value != 1;
}

/// BGR, or BGRA if it has an alpha channel.
cv::Mat in_colour(const cv::Mat& stored) {
  if (stored.channels() > 2) return stored;
  cv::Mat colour(stored.size(), CV_MAKETYPE(stored.depth(), stored.channels() + 2));
  const std::array routes{0, 0, 0, 1, 0, 2, 1, 3};
  cv::mixChannels(&stored, 1, &colour, 1, routes.data(), colour.channels());
  return colour;
}

/// The high byte of 16 bits.
cv::Mat in_bytes(const cv::Mat& stored) {
  if (stored.depth() == CV_8U) return stored;
  cv::Mat bytes;
  stored.convertTo(bytes, CV_8U, 1.0 / 256, -255.0 / 512);
  return bytes;
}

cv::Mat in_bgr(const cv::Mat& stored) {
  cv::Mat picture = in_bytes(in_colour(stored));
  if (picture.channels() == 4) cv::cvtColor(picture, picture, cv::COLOR_BGRA2BGR);
  return picture;
}

}  // namespace

cv::Mat load_picture(const std::filesystem::path& path) { return in_bgr(load_pixels(path)); }

cv::Mat load_pixels(const std::filesystem::path& path) {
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
  Reader reader;
  reader.file.open(path, std::ios::in | std::ios::binary);
  const stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::at_end};
  const bool wide = stbi_is_16_bit(path.c_str()) != 0;
  const bool netpbm = reader.file.sgetc() == 'P';
  // A PNG with a transparent colour has one more channel than the first call tells.
  const int wanted = netpbm ? 0 : channels;
  int in_file = 0;
  const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
      wide ? static_cast<void*>(stbi_load_16_from_callbacks(&callbacks, &reader, &width, &height,
                                                            &in_file, wanted))
           : stbi_load_from_callbacks(&callbacks, &reader, &width, &height, &in_file, wanted),
      stbi_image_free);
  if (reader.ended_early) throw bad("the file is damaged (it ends early)");
  if (!pixels) throw bad(fmt::format("the file is damaged ({})", stbi_failure_reason()));
  if (width < 1 || height < 1) throw bad("it has no pixels");
  cv::Mat picture =
      cv::Mat(height, width, CV_MAKETYPE(wide ? CV_16U : CV_8U, channels), pixels.get()).clone();
  if (wide && netpbm && swaps_netpbm_bytes()) {
    swab(pixels.get(), picture.data, picture.dataend - picture.datastart);
  }
  if (channels > 2)
    cv::cvtColor(picture, picture, channels == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGRA);
  return picture;
}

std::filesystem::path sample_folder(const std::filesystem::path& workdir) {
  if (!workdir.empty()) return workdir;
  if (!is_installed()) return program_folder() / "samples";
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') {
    return std::filesystem::path(cache) / "oclperf/samples";
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home == nullptr ? "" : home) / ".cache/oclperf/samples";
}

Assets::Assets(const std::filesystem::path& image, const std::filesystem::path& workdir)
    : workdir_(sample_folder(workdir)) {
  if (image.empty()) return;
  user_pixels_ = in_colour(load_pixels(image));
  user_picture_ = in_bgr(user_pixels_);
}

const cv::Mat& Assets::user_picture() const {
  ++picture_uses_;
  return user_picture_;
}

cv::Mat Assets::user_pixels(bool wide_wanted) const {
  ++picture_uses_;
  return wide_wanted ? user_pixels_ : in_bytes(user_pixels_);
}

std::filesystem::path Assets::sample_path(const std::string& name) const {
  std::filesystem::path path = workdir_ / name;
  if (!std::filesystem::is_regular_file(path)) {
    throw Unsupported(
        fmt::format("{} is missing: get it with `{} {}`, or name its folder with --workdir",
                    path.string(), fetching_script(), shell_word(workdir_.string())));
  }
  return path;
}

const cv::Mat& Assets::sample(const std::string& name) const try {
  cv::Mat& picture = samples_[name];
  if (picture.empty()) picture = load_picture(sample_path(name));
  return picture;
} catch (const UsageError& error) {
  throw Unsupported(
      fmt::format("{}; delete it, and get it again with {}", error.what(), fetching_script()));
}

}  // namespace oclperf
