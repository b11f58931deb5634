// equalizeHist.

#include "embedded/equalize.hpp"

#include <algorithm>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

constexpr int most_histograms = 512;  // one for each work-group

struct EqualizeOptions {
  ImageOptions image;
  int copies;  ///< of each counter in a work-group

  void define(Macros& macros) const {
    image.define(macros);
    macros("COPIES", copies);
  }
};

}  // namespace

void equalizeHist(cv::InputArray src, cv::OutputArray dst) {
  const auto native = [&](Call& call) {
    require(call.src.type() == CV_8UC1, "our equalisation takes 8UC1");
    call.identify("equalizeHist");
    const DeviceLimits& device = call.limits;
    const bool large = !device.is_cpu && device.largest_group >= 1024;
    const cv::Size group(
        call.tunable("group", call.fitted({large ? 1024 : 256, 1}).width, {256, 512, 1024}), 1);
    const int wanted = device.compute_units * call.tunable("groups_a_unit", 1, {1, 2, 3});
    const int usual_copies = device.is_cpu ? 1 : device.local_memory_bytes >= 32 << 10 ? 16 : 8;
    const cv::UMat out = call.output(call.src.size(), CV_8UC1);
    const int groups = std::min(
        {wanted, most_histograms, divide_up(divide_up(out.cols, 16) * out.rows, group.width)});
    const EqualizeOptions options{{call.src, out, cv::BORDER_CONSTANT, group},
                                  call.tunable("copies", usual_copies, {1, 4, 8, 16, 32})};
    const Grid grid{{groups * group.width, 1}, group};
    const Scratch histograms = call.scratch(0, {256, most_histograms});
    call.launch(equalize_source, "equalize_count", options, grid, reads(call.src), histograms);
    call.launch(equalize_source, "equalize_apply", options, grid, reads(call.src), histograms,
                writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) { cv::equalizeHist(from, dst); });
}

}  // namespace oclperf::kernels
