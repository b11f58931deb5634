// edges.

#include "embedded/edges.hpp"

#include "kernels/features/canny.hpp"

namespace oclperf::kernels {

void edges(cv::InputArray src, cv::OutputArray dst, double threshold1, double threshold2) {
  if (src.empty() || src.type() != CV_8UC3) CV_Error(cv::Error::StsBadArg, "edges takes 8UC3");
  const auto native = [&](Call& call) {
    call.identify("Edges");
    find_edges(call, edges_source, 2, cv::BORDER_REFLECT_101, {threshold1, threshold2});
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
