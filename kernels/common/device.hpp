// What the library keeps for one device of one OpenCL context: its limits, its built kernels and
// its tuning. OpenCV destroys it with that context. Any thread may use it.
#pragma once

#include <CL/cl.h>

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

namespace oclperf::kernels {

struct DeviceLimits {
  bool is_cpu;
  bool is_nvidia;
  bool is_intel_cpu_runtime;
  bool has_doubles;
  int compute_units;
  int largest_group;  ///< in work-items
  std::size_t local_memory_bytes;
  int nvidia_generation;  ///< the major compute capability; 0 on other devices
};

/// A failed OpenCL call.
struct DriverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void check_status(cl_int status, const char* call);

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

struct BuiltKernel {
  Owned<cl_program> program;  ///< Intel's CPU runtime forgets a kernel's once that is released
  Owned<cl_kernel> handle;
  int largest_group = 0;  ///< which its registers allow; it may be less than the device's
  std::size_t local_memory_bytes = 0;
  std::string build_failure;  ///< so that a call which goes to OpenCV does not compile each time
  std::mutex mutex;           ///< held while it is built, and from its first argument to its launch
};

class TuningTable;

class Device {
 public:
  /// That of the calling thread's OpenCV context, which must exist.
  static std::shared_ptr<Device> current();

  Device(cl_context context, cl_device_id id);

  [[nodiscard]] const DeviceLimits& limits() const { return limits_; }
  [[nodiscard]] cl_context context() const { return context_; }

  /// Builds it on first use. A source is told from others by its address, so it must be static.
  /// Throws DriverError, with the compiler's log.
  BuiltKernel& kernel(std::string_view source, std::string_view name, std::string_view options);

  [[nodiscard]] std::shared_ptr<const TuningTable> tuning() const;
  void set_tuning(std::shared_ptr<const TuningTable> table);

  /// A text that the driver gives, such as CL_DEVICE_NAME.
  [[nodiscard]] std::string info(cl_device_info name) const;

 private:
  using Key = std::tuple<const char*, std::string, std::string>;

  void build(BuiltKernel& kernel, std::string_view source, const Key& key) const;

  cl_context context_;
  cl_device_id id_;
  DeviceLimits limits_{};
  mutable std::mutex mutex_;
  std::map<Key, BuiltKernel> kernels_;
  std::shared_ptr<const TuningTable> tuning_;
};

}  // namespace oclperf::kernels
