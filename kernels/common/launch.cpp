#include "kernels/common/launch.hpp"

#include <array>
#include <climits>
#include <deque>
#include <opencv2/core/bufferpool.hpp>
#include <opencv2/core/ocl.hpp>

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

cl_command_queue thread_queue() {
  return static_cast<cl_command_queue>(cv::ocl::Queue::getDefault().ptr());
}

struct ThreadScratch {
  Owned<cl_command_queue> queue;  ///< that the buffers were used on
  std::array<Owned<cl_mem>, 2> buffers;
  std::array<std::size_t, 2> bytes{};
  std::array<Owned<cl_mem>, 2> counters;
};

ThreadScratch& thread_scratch() {
  thread_local ThreadScratch own;
  if (cl_command_queue queue = thread_queue(); own.queue.get() != queue) {
    clRetainCommandQueue(queue);
    own = {{queue, clReleaseCommandQueue}, {}, {}, {}};
  }
  return own;
}

Owned<cl_mem> new_buffer(const Device& device, std::size_t bytes, void* contents = nullptr) {
  cl_int status = CL_SUCCESS;
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  cl_mem buffer = clCreateBuffer(device.context(), flags, bytes, contents, &status);
  check_status(status, "clCreateBuffer");
  return {buffer, clReleaseMemObject};
}

/// The driver keeps a released buffer until its kernels end, but OpenCV's pool would hand it to
/// another thread at once. So where the pool is on, a launch's images are held until it has ended.
class HeldImages {
 public:
  HeldImages() = default;
  HeldImages(const HeldImages&) = delete;
  HeldImages& operator=(const HeldImages&) = delete;
  ~HeldImages() {
    for (const Held& held : launches_) {
      cl_event event = held.event.get();
      clWaitForEvents(1, &event);
    }
  }

  void add(cl_event event, std::vector<cv::UMat> images) {
    while (!launches_.empty() && has_ended(launches_.front().event.get())) launches_.pop_front();
    launches_.push_back({{event, clReleaseEvent}, std::move(images)});
  }

 private:
  struct Held {
    Owned<cl_event> event;
    std::vector<cv::UMat> images;
  };

  static bool has_ended(cl_event event) {
    cl_int status = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status <= CL_COMPLETE;
  }

  std::deque<Held> launches_;
};

bool is_pooled(const cv::UMatData& data) {
  const auto keeps = [&](const char* pool) {
    return data.currAllocator->getBufferPoolController(pool)->getMaxReservedSize() > 0;
  };
  return keeps("OCL") || keeps("HOST_ALLOC");
}

}  // namespace

Scratch::Scratch(const Device& device, std::size_t slot, cv::Size image_size) : size(image_size) {
  ThreadScratch& own = thread_scratch();
  if (const std::size_t bytes = sizeof(int) * size.width * size.height;
      own.bytes.at(slot) < bytes) {
    own.buffers[slot] = new_buffer(device, bytes);
    own.bytes[slot] = bytes;
  }
  buffer = own.buffers[slot].get();
}

Counters::Counters(const Device& device) {
  auto& sets = thread_scratch().counters;
  if (!sets[0]) {
    std::array<int, count> zeros{};
    sets = {new_buffer(device, sizeof zeros, zeros.data()), new_buffer(device, sizeof zeros)};
  }
  buffer = sets[0].get();
  spare = sets[1].get();
}

void Counters::swap() {
  auto& sets = thread_scratch().counters;
  sets[0].swap(sets[1]);
}

void read_bytes(cl_mem buffer, std::span<std::byte> bytes) {
  check_status(clEnqueueReadBuffer(thread_queue(), buffer, CL_TRUE, 0, bytes.size(), bytes.data(),
                                   0, nullptr, nullptr),
               "clEnqueueReadBuffer");
}

Launch::Launch(BuiltKernel& kernel, const DeviceLimits& limits, Grid grid)
    : lock_(kernel.mutex), kernel_(kernel.handle.get()), grid_(grid) {
  if (grid.group.area() > kernel.largest_group ||
      kernel.local_memory_bytes > limits.local_memory_bytes)
    throw GroupTooLarge{grid.group.area()};
}

void Launch::add(const ImageArg& argument) {
  const cv::UMat& image = argument.image;
  require(image.u->handle != nullptr, "an image was made without OpenCL");
  require(image.u->refcount == 0, "an image is still mapped by getMat");
  require(image.u->size <= INT_MAX, "our kernels address at most 2 GiB an image");
  over_host_memory_ = over_host_memory_ || image.u->tempUMat();
  if (is_pooled(*image.u)) pooled_.push_back(image);
  add_image(image.handle(argument.access), static_cast<int>(image.step[0]),
            static_cast<int>(image.offset), image.size());
}

void Launch::add(const Scratch& scratch) {
  add_image(scratch.buffer, 4 * scratch.size.width, 0, scratch.size);
}

void Launch::add(const Counters& counters) {
  for (const void* buffer : {counters.buffer, counters.spare}) add_bytes(&buffer, sizeof buffer);
}

void Launch::add_image(const void* buffer, int step, int offset, cv::Size size) {
  add_bytes(&buffer, sizeof buffer);
  for (const int value : {step, offset, size.width, size.height}) add(value);
}

void Launch::add_bytes(const void* value, std::size_t size) {
  check_status(clSetKernelArg(kernel_, next_argument_++, size, value), "clSetKernelArg");
}

void Launch::enqueue() {
  const auto [width, height] = grid_.group;
  const auto extent = [](int x, int y) {
    return std::array{static_cast<std::size_t>(x), static_cast<std::size_t>(y)};
  };
  const auto local = extent(width, height);
  const auto global = extent(divide_up(grid_.items.width, width) * width,
                             divide_up(grid_.items.height, height) * height);
  const bool holds = !pooled_.empty() && !over_host_memory_;
  cl_event event = nullptr;
  check_status(clEnqueueNDRangeKernel(thread_queue(), kernel_, 2, nullptr, global.data(),
                                      local.data(), 0, nullptr, holds ? &event : nullptr),
               "clEnqueueNDRangeKernel");
  lock_.unlock();
  // The Mat of a getUMat may be gone as soon as the call returns.
  if (over_host_memory_) check_status(clFinish(thread_queue()), "clFinish");
  if (!holds) return;
  thread_local HeldImages held;
  held.add(event, std::move(pooled_));
}

}  // namespace oclperf::kernels
