// The devices that this process sees, and one of them opened for OpenCV and our kernels alike.
#pragma once

#include <optional>
#include <vector>

#include "harness/results/environment.hpp"

namespace oclperf {

std::vector<DeviceInfo> visible_devices();

/// One OpenCL context and one in-order profiling queue, bound to OpenCV on this thread for the rest
/// of the process, with OpenCV's calls traced.
class Context {
 public:
  /// `index` is a position in `visible_devices()`. Throws DeviceError.
  explicit Context(int index);

  [[nodiscard]] const DeviceInfo& device() const { return device_; }

  /// Without it the queue is a plain one, and no command can be timed by its events.
  [[nodiscard]] bool has_profiling() const { return has_profiling_; }

  [[nodiscard]] bool has_images() const { return has_images_; }

  /// The number of its bus, if the driver tells it.
  [[nodiscard]] std::optional<unsigned> pci_bus() const { return pci_bus_; }

  /// Waits until the queue is empty.
  void finish() const;

  /// Launches a known kernel through OpenCV. Throws DeviceError if it ran unseen by the trace, and
  /// another exception if the driver fails it.
  void probe() const;

 private:
  DeviceInfo device_;
  void* queue_ = nullptr;
  bool has_profiling_ = false;
  bool has_images_ = false;
  std::optional<unsigned> pci_bus_;
};

/// While it lives, OpenCV does not use OpenCL on this thread.
class WithoutOpenCl {
 public:
  WithoutOpenCl();
  WithoutOpenCl(const WithoutOpenCl&) = delete;
  WithoutOpenCl& operator=(const WithoutOpenCl&) = delete;
  ~WithoutOpenCl();

 private:
  bool was_on_;
};

}  // namespace oclperf
