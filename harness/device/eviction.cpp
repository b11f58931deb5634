#include "harness/device/eviction.hpp"

#include <unistd.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "harness/device/launch.hpp"
#include "harness/device/memory.hpp"

namespace oclperf {
namespace {

constexpr int sweep_row_bytes = 16384;

// The store never happens, since the buffer holds ones; it keeps the load alive.
constexpr KernelSource sweep_source = R"(
kernel void oclperf_evict(global uint4* data, int step, int offset, int cols, int rows) {
  const size_t at = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const uint4 words = data[at];
  if ((words.x | words.y | words.z | words.w) == 0) data[at] = 1;
})";

cv::Size buffer_size(std::uint64_t bytes) {
  return {sweep_row_bytes,
          static_cast<int>(std::min(bytes, std::uint64_t{1024} << 20) / sweep_row_bytes)};
}

}  // namespace

Evictor::Evictor(const Context& context) : context_(context) {
  const auto host_cache = static_cast<std::uint64_t>(std::max(0L, sysconf(_SC_LEVEL3_CACHE_SIZE)));
  host_buffer_ = cv::Mat(buffer_size(std::max(4 * host_cache, std::uint64_t{128} << 20)), CV_8UC1,
                         cv::Scalar(1));

  // The reported size is no bound: an H100 reports 4 MB of its 50.
  const DeviceInfo& device = context.device();
  const std::uint64_t wanted = std::max(4 * device.cache_bytes, std::uint64_t{256} << 20);
  device_buffer_ = allocate_on_device(
      buffer_size(std::min({wanted, device.max_allocation_bytes, device.memory_bytes / 4})),
      CV_8UC1);
  fill_bytes(device_buffer_, 1);
}

void Evictor::evict_host() const {
  cv::parallel_for_(cv::Range(0, host_buffer_.rows), [&](const cv::Range& range) {
    cv::countNonZero(host_buffer_.rowRange(range));
  });
}

void Evictor::evict_device() const {
  Kernel(sweep_source, "oclperf_evict", "")({{sweep_row_bytes / 16, device_buffer_.rows}, {128, 1}},
                                            writes(device_buffer_));
  context_.finish();
}

}  // namespace oclperf
