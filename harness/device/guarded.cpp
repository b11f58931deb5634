#include "harness/device/guarded.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/device/memory.hpp"

namespace oclperf {
namespace {

constexpr unsigned char guard = 0xA5;
constexpr std::size_t page = 4096;  // a multiple of any alignment that a sub-buffer needs

constexpr std::size_t pages_for(std::size_t bytes) { return (bytes + page - 1) / page; }

cl::Buffer buffer(const cv::UMat& image) {
  return cl::Buffer(static_cast<cl_mem>(image.handle(cv::ACCESS_RW)), true);
}

}  // namespace

// A guard holds the rows of a whole work-group that overshoots, up to 16 MiB: a scratch buffer is
// one long row.
GuardedImage::GuardedImage(cv::Size size, int type, std::size_t slack)
    : bytes_(std::size_t{1} * size.width * size.height * CV_ELEM_SIZE(type)),
      guard_bytes_(page * std::clamp<std::size_t>(pages_for(64 * bytes_ / size.height), 16, 4096)),
      whole_(allocate_on_device({page, static_cast<int>(pages_for(bytes_ + 2 * guard_bytes_))},
                                CV_8UC1)) {
  fill_bytes(whole_, guard);
  shared_queue().finish();
  const cl_buffer_region region{guard_bytes_, bytes_ + slack};
  const cl::Buffer part =
      buffer(whole_).createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
  cv::ocl::convertFromBuffer(part(), bytes_ / size.height, size.height, size.width, type, image_);
}

std::string GuardedImage::damage() const {
  std::vector<unsigned char> bytes(guard_bytes_);
  const auto is_damaged = [](unsigned char byte) { return byte != guard; };
  for (const bool after : {true, false}) {
    shared_queue().enqueueReadBuffer(buffer(whole_), CL_TRUE, after ? guard_bytes_ + bytes_ : 0,
                                     bytes.size(), bytes.data());
    if (bytes[0] == guard && std::equal(bytes.begin() + 1, bytes.end(), bytes.begin())) continue;
    if (!after) std::ranges::reverse(bytes);
    const auto count = std::ranges::count_if(bytes, is_damaged);

    const long gap = std::ranges::find_if(bytes, is_damaged) - bytes.begin();
    const long nearest = after ? static_cast<long>(bytes_) + gap : -1 - gap;
    return fmt::format("{} bytes {} of its buffer of {} were written, the nearest at byte {}",
                       count, after ? "past the end" : "before the start", bytes_, nearest);
  }
  return {};
}

}  // namespace oclperf
