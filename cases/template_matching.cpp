// Sliding a template over an image.

#include "cases/common.hpp"

namespace oclperf {
namespace {

Axis methods() {
  return choice("method", {{"ccorr", cv::TM_CCORR},
                           {"ccorr_normed", cv::TM_CCORR_NORMED},
                           {"sqdiff", cv::TM_SQDIFF},
                           {"sqdiff_normed", cv::TM_SQDIFF_NORMED},
                           {"ccoeff", cv::TM_CCOEFF},
                           {"ccoeff_normed", cv::TM_CCOEFF_NORMED}})
      .edge("ccorr", "ccorr_normed")
      .also_in_edge("sqdiff", "sqdiff_normed", "ccoeff", "ccoeff_normed");
}

bool is_normed(int method) {
  return method == cv::TM_CCORR_NORMED || method == cv::TM_SQDIFF_NORMED ||
         method == cv::TM_CCOEFF_NORMED;
}

bool normed_goes_with_bytes(const Workload& workload) {
  return (workload.get<int>("type") == CV_8UC1) == is_normed(workload.get<int>("method"));
}

/// A sum of n products errs by about sqrt(n) roundings; a transform by a few of the largest sum.
/// The equal terms of a pattern all round the same way, which makes that n / 2. Where terms cancel,
/// as they do in every method but ccorr, it is their size that counts.
Elementwise match_tolerance(int method, cv::Size patch, int channels) {
  const double terms = 1.0 * patch.area() * channels;
  const auto size_of_terms = [=](double peak) {
    return is_normed(method) ? 1 : terms * peak * peak + FLT_MIN;
  };
  const bool cancels = method != cv::TM_CCORR && method != cv::TM_CCORR_NORMED;
  return relative_to_peak((16 + patch.width) * rounding, cancels ? size_of_terms(256) : FLT_MIN)
      .scaled(256, [=](double peak) {
        return relative_to_peak((16 + terms / 2) * rounding, size_of_terms(peak));
      });
}

PERFTEST(matchTemplate, family::features,
         sizes().edge("37x37", "67x37", "37x53", "41x39", "64x48", "130x66", "257x131", "332x203"),
         types(CV_32FC1, CV_32FC4, CV_8UC1), methods(),
         axis("template", 5, 25).within(1, 4096).edge(5, 25, 37), Only{normed_goes_with_bytes}) {
  const cv::Size patch(test.get<int>("template"), test.get<int>("template"));
  const int method = test.get<int>("method");
  test.require(patch.width <= std::min(test.size().width, test.size().height),
               "the template is larger than the image");
  auto src = test.input(pixels(0, 256));
  auto templ = test.input(pixels(0, 256), test.shape().with_size(patch));
  auto dst = test.output(match_tolerance(method, patch, test.shape().channels()),
                         {test.size() - patch + cv::Size(1, 1), CV_32FC1});
  test.known(defects::flat_template, method == cv::TM_CCOEFF_NORMED);
  test.known(defects::normed_template, is_normed(method));
  test.known(defects::cancelling_template, method == cv::TM_SQDIFF || method == cv::TM_CCOEFF);
  test.opencv([=](auto& m) { cv::matchTemplate(m[src], m[templ], m[dst], method); });
  test.needs_operations(2.0 * patch.area() * test.shape().channels());
  if (method != cv::TM_CCORR && method != cv::TM_CCORR_NORMED) return;
  test.native([=](auto& m) { kernels::matchTemplate(m[src], m[templ], m[dst], method); });
}

}  // namespace
}  // namespace oclperf
