// Images in files: NumPy's .npy, which holds any type exactly, and PNG.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

namespace oclperf {

/// An array of one to three dimensions: rows, columns and up to four channels. Throws UsageError.
cv::Mat read_npy(const std::filesystem::path& path);

/// A .npy file by its first bytes, or else a picture as `load_pixels` gives it.
cv::Mat read_image_file(const std::filesystem::path& path);

/// These throw OutputError. A PNG takes bytes: grey, BGR or BGRA.
void write_npy(const std::filesystem::path& path, const cv::Mat& image);
void write_png(const std::filesystem::path& path, const cv::Mat& image);

}  // namespace oclperf
