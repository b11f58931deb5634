// What each finding of a trace means, and what to do about it.

#include <fmt/core.h>

#include <algorithm>

#include "reports/trace/formats.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string fallback_remedy(const CallSite& site) {
  if (!site.error.empty()) return "OpenCV gave up on the device after this: " + site.error;
  constexpr const char* morphology =
      "OpenCV's kernel needs the default border and anchor, and an element of at most 7x7. "
      "oclperf::kernels::erode and dilate take larger squares, and other borders.";
  static const std::map<std::string, const char*> known{
      {"cv::resize",
       "Use INTER_NEAREST, INTER_LINEAR, or INTER_AREA to shrink: OpenCV has kernels for no "
       "other."},
      {"cv::medianBlur", "OpenCV has kernels for ksize 3 and 5 only."},
      {"cv::threshold",
       "Otsu's and the triangle method run on the CPU. Find the level once, and pass it."},
      {"cv::adaptiveThreshold", "It has no kernel. Use blur, subtract and compare, which have."},
      {"cv::mean", "It has no kernel. Use cv::sum or cv::meanStdDev, which have."},
      {"cv::demosaicing", "It has no kernel. Demosaic before the upload."},
      {"cv::bilateralFilter", "OpenCV's kernel takes 8 bits only."},
      {"cv::remap", "OpenCV has kernels for INTER_NEAREST and INTER_LINEAR only."},
      {"cv::erode", morphology},
      {"cv::dilate", morphology},
      {"cv::morphologyEx", morphology}};
  const auto found = known.find(site.function);
  return found != known.end()
             ? found->second
             : "OpenCV has no kernel for it with these arguments. Move it before the "
               "upload or after the download, or try another type.";
}

std::string remedy_for(const std::string& kind, const CallSite& site) {
  if (kind == trace_findings::fallback) return fallback_remedy(site);
  if (kind == trace_findings::failed_build) return "The compiler said: " + site.error;
  if (kind == trace_findings::stall)
    return "Do that work on the UMat, or download once at the end of the frame.";
  if (kind == trace_findings::allocates) {
    return "Keep the buffer outside the loop. For OpenCV's own scratch, turn its pool on: "
           "OPENCV_OPENCL_BUFFERPOOL_LIMIT=256MB.";
  }
  if (site.function == "cv::GaussianBlur")
    return "OpenCV maps the input to see whether it is a region. Add BORDER_ISOLATED to the "
           "border, or use oclperf::kernels::GaussianBlur.";
  return "If an argument is a cv::Mat, upload it once. Otherwise a part of this function runs on "
         "the CPU.";
}

std::string what_happens(const std::string& kind, const CallSite& site) {
  if (kind == trace_findings::fallback) return "falls back to the CPU";
  if (kind == trace_findings::stall) return "stalls the queue";
  if (kind == trace_findings::allocates) return "allocates a buffer again and again";
  if (kind == trace_findings::failed_build)
    return site.function.starts_with("cv::") ? "hides a build that failed"
                                             : "has a build that failed";
  const SiteCosts total = site.total();
  return fmt::format(
      "hides a transfer of {} a call",
      format_bytes(static_cast<std::uint64_t>(total.moved_bytes() / std::max(total.calls, 1.0))));
}

}  // namespace

std::vector<TraceAdvice> advice_on(const ProgramTrace& trace) {
  std::vector<TraceAdvice> all;
  for (const CallSite& site : trace.sites) {
    for (const auto& [kind, finding] : site.findings) {
      all.push_back({&site, kind, finding.cost_ms,
                     fmt::format("{} at {} {}: {} ms in {}.", site.function, site.place(),
                                 what_happens(kind, site), three_digits(finding.cost_ms),
                                 counted(static_cast<std::size_t>(finding.times), "call")),
                     remedy_for(kind, site)});
    }
  }
  std::ranges::stable_sort(all, std::greater(), &TraceAdvice::cost_ms);
  return all;
}

}  // namespace oclperf::reports
