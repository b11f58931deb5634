// Sets a kernel's arguments, and enqueues it on the calling thread's OpenCV queue.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "kernels/common/device.hpp"

namespace oclperf::kernels {

/// Work-items in x and y, which are rounded up to whole work-groups.
struct Grid {
  cv::Size items;
  cv::Size group;
};

/// An image argument. It stands for five in the kernel: the buffer, then the step and offset in
/// bytes, and the columns and rows, as ints.
struct ImageArg {
  const cv::UMat& image;
  cv::AccessFlag access;
};
inline ImageArg reads(const cv::UMat& image) { return {image, cv::ACCESS_READ}; }
inline ImageArg writes(const cv::UMat& image) { return {image, cv::ACCESS_WRITE}; }

/// An image of ints between a call's launches. Each thread keeps its buffers for the next call,
/// since allocating one can take longer than the kernel; its in-order queue keeps the calls apart.
struct Scratch {
  Scratch(const Device& device, std::size_t slot, cv::Size image_size);

  cl_mem buffer;
  cv::Size size;
};

/// Ints that are zero when a call begins, with no command spent on that: a thread has two sets, and
/// a call's first kernel clears the spare one for the next call. It stands for both in the kernel;
/// see common/counters.clh.
struct Counters {
  static constexpr int count = 1024;

  explicit Counters(const Device& device);

  /// To be called once the first kernel is enqueued.
  static void swap();

  cl_mem buffer;
  cl_mem spare;
};

/// Waits for the thread's launches, and reads the start of a buffer.
void read_bytes(cl_mem buffer, std::span<std::byte> bytes);

template <class Value>
std::vector<Value> read_back(cl_mem buffer, std::size_t count) {
  std::vector<Value> values(count);
  read_bytes(buffer, std::as_writable_bytes(std::span(values)));
  return values;
}

/// Thrown before a launch whose work-group, of so many items, the built kernel cannot have.
struct GroupTooLarge {
  int items;
};

/// Holds the kernel's lock while it lives.
class Launch {
 public:
  Launch(BuiltKernel& kernel, const DeviceLimits& limits, Grid grid);

  /// A value that is laid out as the kernel expects it.
  template <class Value>
  void add(const Value& value) {
    static_assert(std::is_standard_layout_v<Value> && !std::is_pointer_v<Value>);
    add_bytes(&value, sizeof value);
  }
  void add(std::span<const std::byte> bytes) { add_bytes(bytes.data(), bytes.size()); }
  void add(const ImageArg& argument);
  void add(const Scratch& scratch);
  void add(const Counters& counters);

  void enqueue();

 private:
  void add_bytes(const void* value, std::size_t size);
  void add_image(const void* buffer, int step, int offset, cv::Size size);

  std::unique_lock<std::mutex> lock_;
  cl_kernel kernel_;
  Grid grid_;
  unsigned next_argument_ = 0;
  bool over_host_memory_ = false;
  std::vector<cv::UMat> pooled_;
};

}  // namespace oclperf::kernels
