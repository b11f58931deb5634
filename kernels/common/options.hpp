// A program's build options. Each kernel has a struct of them, whose `define` names its macros.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf::kernels {

/// The one place where options become the compiler's text.
class Macros {
 public:
  Macros() { text_.reserve(256); }

  Macros& operator()(const char* name, int value);
  Macros& operator()(const char* name, bool value) { return (*this)(name, value ? 1 : 0); }
  Macros& operator()(const char* name, const char* word);

  /// For a kernel in which a subnormal changes no result. Some devices are slow on them.
  Macros& flush_subnormals();

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// What common/image.clh needs to know.
struct ImageOptions {
  /// Throws for a border that OpenCV's functions do not have.
  ImageOptions(const cv::UMat& src, const cv::UMat& dst, int border_type, cv::Size work_group);
  void define(Macros& macros) const;

  int channels;
  int element_bytes;
  int border;
  int src_alignment;
  int dst_alignment;
  cv::Size group;
};

/// For TALL of common/image.clh: one reflection then reaches every row of any kernel's halo.
constexpr bool is_tall(int rows) { return rows >= 32; }

/// The power of two, up to 16, that divides the address of every row.
int row_alignment(const cv::UMat& image);

/// The pixels that a filter of `radius` may read, as left, top, columns and rows. Like OpenCV's
/// filters, ours see what surrounds a region of interest, unless the border is BORDER_ISOLATED.
std::array<int, 4> readable_extent(const cv::UMat& src, int radius, int border);

/// All of the image that `src` is a region of, unless the border is BORDER_ISOLATED.
inline std::array<int, 4> whole_extent(const cv::UMat& src, int border) {
  return readable_extent(src, 1 << 28, border);
}

}  // namespace oclperf::kernels
