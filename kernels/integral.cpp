#include "kernels/integral.hpp"

#include "embedded/integral.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "kernels/options.hpp"

namespace oclperf::kernels {
namespace {

const cv::Size tile(256, 32);

cv::Size tiles_of(cv::Size image) {
  return {divide_up(image.width, tile.width), divide_up(image.height, tile.height)};
}

}  // namespace

cv::Size integral_columns(cv::Size image) {
  return {tiles_of(image).width * tile.width, tiles_of(image).height};
}

cv::Size integral_lines(cv::Size image) {
  return {tiles_of(image).height * tile.height, tiles_of(image).width};
}

void integral(const cv::UMat& src, const cv::UMat& dst, const cv::UMat& columns,
              const cv::UMat& lines) {
  require(src.type() == CV_8UC1 && dst.type() == CV_32SC1, "our integral takes 8UC1");
  CV_Assert(dst.size() == src.size() + cv::Size(1, 1) &&
            columns.size() == integral_columns(src.size()) &&
            lines.size() == integral_lines(src.size()));
  const Grid grid{columns.size(), {tile.width, 1}};
  const std::string options = image_options(src, dst, cv::BORDER_CONSTANT, grid.group);
  Kernel(integral_source, "integral_tiles", options)(grid, reads(src), writes(columns),
                                                     writes(lines));
  Kernel(integral_source, "integral_down", options)(
      {{columns.cols, 1}, {tunable("group", 32, {32, 64, 128}), 1}}, writes(columns));
  Kernel(integral_source, "integral_write", options)(grid, reads(src), reads(columns), reads(lines),
                                                     writes(dst));
}

}  // namespace oclperf::kernels
