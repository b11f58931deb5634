// Sliding a template over an image.

#include "cases/common.hpp"
#include "kernels/correlate.hpp"

namespace oclperf {
namespace {

Axis methods() {
  return choice("method", {{"ccorr", cv::TM_CCORR}, {"ccorr_normed", cv::TM_CCORR_NORMED}});
}

bool normed_goes_with_bytes(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC1) ==
         (workload.get<int>("method") == cv::TM_CCORR_NORMED);
}

PERFTEST(matchTemplate,
         sizes().edge("37x37", "67x37", "37x53", "41x39", "64x48", "130x66", "257x131", "332x203"),
         types(CV_32FC1, CV_32FC4, CV_8UC1), methods(),
         axis("template", 5, 25).within(1, 4096).edge(5, 25, 37), Only{normed_goes_with_bytes}) {
  const cv::Size patch(test.get<int>("template"), test.get<int>("template"));
  const int method = test.get<int>("method");
  test.require(patch.width <= std::min(test.size().width, test.size().height),
               "the template is larger than the image");
  auto src = test.input(uniform(0, 256));
  auto templ = test.input(noise(0, 256), test.shape().with_size(patch));
  // A sum of n products errs by about sqrt(n) roundings; a transform by a few of the largest sum.
  auto dst = test.output(relative_to_peak((16 + patch.width) * rounding),
                         {test.size() - patch + cv::Size(1, 1), CV_32FC1});
  test.known(defects::normed_template, method == cv::TM_CCORR_NORMED);
  test.opencv([=](auto& m) { cv::matchTemplate(m[src], m[templ], m[dst], method); });
  test.native([=](auto& m) {
    kernels::correlate(m[src], m[templ], m[dst], method == cv::TM_CCORR_NORMED);
  });
  test.needs_operations(2.0 * patch.area() * test.shape().channels());
}

}  // namespace
}  // namespace oclperf
