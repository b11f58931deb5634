// Builds a case's own OpenCL C kernels once, and enqueues them on the queue that OpenCV uses.
#pragma once

#include <cstddef>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string_view>
#include <type_traits>

#include "kernels/common/launch.hpp"

namespace oclperf {

/// The text of a program. It is told from others by its address, so it must be static.
using KernelSource = std::string_view;

using kernels::Grid;
using kernels::ImageArg;
using kernels::reads;
using kernels::writes;

class Kernel {
 public:
  /// Builds the program on first use. Throws if the build fails.
  Kernel(KernelSource source, std::string_view name, std::string_view options);

  /// Enqueues the kernel. An argument is an ImageArg, or a value or a span of bytes laid out as the
  /// kernel expects it.
  template <class... Args>
  void operator()(Grid grid, const Args&... args) {
    next_argument_ = 0;
    (add(args), ...);
    enqueue(grid);
  }

  /// The cl_kernel, for a caller that sets the arguments itself.
  [[nodiscard]] void* handle() const { return handle_; }

 private:
  template <class Value>
  void add(const Value& value) {
    static_assert(std::is_standard_layout_v<Value> && !std::is_pointer_v<Value>);
    add_bytes(&value, sizeof value);
  }
  void add(const ImageArg& argument);
  void add(std::span<const std::byte> bytes) { add_bytes(bytes.data(), bytes.size()); }
  void add_bytes(const void* value, std::size_t size);
  void enqueue(Grid grid);

  void* handle_;
  unsigned next_argument_ = 0;
};

/// What a launcher needs to know about the open device.
struct DeviceTraits {
  bool is_cpu;
  bool is_nvidia;
  bool has_doubles;
  int compute_units;
  std::size_t largest_group;
  std::size_t local_memory_bytes;
  int nvidia_generation;  ///< the major compute capability; 0 on other devices
};
DeviceTraits device_traits();

constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace oclperf
