#include "harness/device/cl_errors.hpp"

#include <fmt/core.h>

#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

std::string describe_cl_status(int status) {
  return fmt::format("{} ({})", cv::ocl::getOpenCLErrorString(status), status);
}

std::string describe(const std::exception& error) {
  if (const auto* failed = dynamic_cast<const cl::Error*>(&error)) {
    return fmt::format("{} failed with {}", failed->what(), describe_cl_status(failed->err()));
  }
  if (const auto* failed = dynamic_cast<const cv::Exception*>(&error)) {
    const char* kind = failed->code == cv::Error::StsAssert ? "it requires " : "";
    // Some of its checks give the function's whole signature.
    const std::string head = failed->func.substr(0, failed->func.find('('));
    const std::string name = head.substr(head.find_last_of(": ") + 1);
    return one_line(fmt::format("OpenCV's {}: {}{}", name, kind, failed->err));
  }
  return one_line(error.what());
}

}  // namespace oclperf
