#include "kernels/common/options.hpp"

#include <bit>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

Macros& Macros::operator()(const char* name, int value) {
  return (*this)(name, std::to_string(value).c_str());
}

Macros& Macros::operator()(const char* name, const char* word) {
  text_.append(" -D").append(name).append("=").append(word);
  return *this;
}

Macros& Macros::flush_subnormals() {
  text_ += " -cl-denorms-are-zero";
  return *this;
}

ImageOptions::ImageOptions(const cv::UMat& src, const cv::UMat& dst, int border_type,
                           cv::Size work_group)
    : channels(src.channels()),
      element_bytes(static_cast<int>(src.elemSize1())),
      border(border_type & ~cv::BORDER_ISOLATED),
      src_alignment(row_alignment(src)),
      dst_alignment(row_alignment(dst)),
      group(work_group) {
  require(is_plain_border(border), "our kernels do not have this border");
}

void ImageOptions::define(Macros& macros) const {
  macros("CN", channels)("ELEM", element_bytes)("BORDER", border);
  macros("SRC_ALIGN", src_alignment)("DST_ALIGN", dst_alignment);
  macros("GROUP_X", group.width)("GROUP_Y", group.height);
}

int row_alignment(const cv::UMat& image) {
  // OpenCL aligns the start of its own buffers to at least 64 bytes. One over a Mat starts with
  // that.
  const auto host_address =
      image.u->tempUMat() ? reinterpret_cast<std::uintptr_t>(image.u->origdata) : 0;
  return 1 << std::countr_zero(image.offset | image.step[0] | host_address | 16U);
}

std::array<int, 4> readable_extent(const cv::UMat& src, int radius, int border) {
  if ((border & cv::BORDER_ISOLATED) != 0) return {0, 0, src.cols, src.rows};
  cv::Size whole;
  cv::Point origin;
  src.locateROI(whole, origin);
  const cv::Rect reach(-radius, -radius, src.cols + 2 * radius, src.rows + 2 * radius);
  const cv::Rect extent = reach & cv::Rect(-origin, whole);
  return {extent.x, extent.y, extent.width, extent.height};
}

}  // namespace oclperf::kernels
