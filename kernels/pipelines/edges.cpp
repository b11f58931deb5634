// edges.

#include "embedded/edges.hpp"

#include <algorithm>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

void edges(cv::InputArray src, cv::OutputArray dst, double threshold1, double threshold2) {
  if (src.empty() || src.type() != CV_8UC3) CV_Error(cv::Error::StsBadArg, "edges takes 8UC3");
  const auto native = [&](Call& call) {
    require(call.src.total() < INT_MAX / 4, "our edge kernel labels 2^29 pixels at most");
    call.identify("Edges");
    const cv::UMat out = call.output(call.src.size(), CV_8UC1);
    const Scratch links = call.scratch(0, out.size());
    const cv::Size group = call.fitted({64, call.tunable("height", 4, {1, 2, 4})});
    const ImageOptions options{call.src, out, cv::BORDER_REFLECT_101, group};
    const auto level = [](double threshold) {
      return cvFloor(std::clamp(threshold, -1.0, 4096.0));
    };
    const cv::Size tiles(divide_up(out.cols, 64), divide_up(out.rows, 16));
    call.launch(edges_source, "classify", options,
                {{tiles.width * group.width, tiles.height * group.height}, group}, reads(call.src),
                links, level(std::min(threshold1, threshold2)),
                level(std::max(threshold1, threshold2)));
    call.launch(edges_source, "join", options, {out.size(), group}, links);
    call.launch(edges_source, "resolve", options, {out.size(), group}, links, writes(out));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    cv::Mat grey;
    cv::cvtColor(from.getMat(), grey, cv::COLOR_BGR2GRAY);
    cv::GaussianBlur(grey, grey, {3, 3}, 0);
    cv::Mat found;
    cv::Canny(grey, found, threshold1, threshold2);
    found.copyTo(dst);
  });
}

}  // namespace oclperf::kernels
