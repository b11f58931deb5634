// The state of a Recording, as the hooks on OpenCL's entry points feed it.
#pragma once

#include <CL/cl.h>

#include <map>
#include <mutex>

#include "harness/device/trace.hpp"

namespace oclperf {

class Recorder {
 public:
  explicit Recorder(Detail detail);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Calls `action` with the recorder of the running Recording, if there is one. OpenCV may call
  /// OpenCL from any thread.
  template <class Action>
  static void with_active(Action action) {
    const std::lock_guard lock(mutex);
    if (active != nullptr) action(*active);
  }
  static void set_active(Recorder* recorder);

  [[nodiscard]] bool wants_events() const { return detail_ == Detail::times; }

  /// Whether the clock's wait for the shared queue would miss a command on this one.
  [[nodiscard]] bool is_side_queue(cl_command_queue queue) const { return queue != shared_queue_; }
  /// `event` is retained.
  void enqueued_aside(std::string name, cl_event event);

  /// `event` is retained; it is null unless `wants_events`.
  void launched(cl_kernel kernel, cl_event event);
  void copied(const char* name, cl_event event);
  void built() { ++activity_.builds; }
  void failed(std::string cause);

  /// `data` is null if the bytes are not, or not yet, all there to be hashed.
  void fetched(cl_mem buffer, std::size_t bytes, const void* data);
  void sent(cl_mem buffer, std::size_t bytes, const void* data);
  void mapped(cl_mem buffer, cl_map_flags flags, std::size_t bytes, const void* data, bool ready);
  void unmapping(cl_mem buffer, const void* data);

  [[nodiscard]] const std::string& failure() const { return activity_.failure; }
  Activity finish();

 private:
  void add_command(Command command, cl_event event);
  void add_return(cl_mem buffer, std::size_t bytes, const void* data);

  static inline std::mutex mutex;
  static inline Recorder* active = nullptr;

  Detail detail_;
  const void* shared_queue_;
  std::vector<std::pair<std::string, cl_event>> aside_;
  Activity activity_;
  std::vector<cl_event> events_;
  std::map<cl_mem, std::uint64_t> fetched_hashes_;
  std::map<const void*, std::size_t> writable_mappings_;
};

std::string kernel_name(cl_kernel kernel);

}  // namespace oclperf
