// One row's buffers on the device, and traced calls of its impl on them.
#pragma once

#include "harness/check/poison.hpp"
#include "harness/device/context.hpp"
#include "harness/device/guarded.hpp"
#include "harness/device/trace.hpp"
#include "harness/measure/workload_data.hpp"

namespace oclperf {

/// One call of an impl, to a finished queue.
struct Call {
  double time_ms = 0;
  Activity activity;
};

class DeviceBuffers {
 public:
  DeviceBuffers(const Context& context, WorkloadData& data, const Impl& impl);

  /// Calls the impl on data that is already on the device. Throws RowFailure if an OpenCL call
  /// failed on the way, whether or not the impl noticed.
  Call call(Detail detail);

  /// The same, with the upload of the inputs from `host` and the download of the outputs into it.
  Call call_with_transfers(HostBuffers& host);

  /// Calls the impl and does not wait for the device. It belongs within a `trace`.
  void enqueue() { impl_(side_.prepare()); }

  /// Times and traces any work, as `call` does the impl's.
  Call trace(const std::function<void()>& work);

  void upload(Role role, const HostBuffers& from);
  void download(Role role, HostBuffers& to);

  /// Fills the outputs in `host` and on the device, and the temporaries, with poison.
  void poison(const Outcome& expected, Poison which, HostBuffers& host);

  [[nodiscard]] const std::vector<Object>& results() const { return side_.results(); }

  [[nodiscard]] const std::vector<cv::UMat>& buffers() const { return buffers_; }

  /// Those that are uploaded for the impl.
  [[nodiscard]] const std::vector<std::size_t>& inputs() const { return inputs_; }

  /// What a guarded impl wrote outside its buffers; empty if nothing.
  [[nodiscard]] std::string overruns() const;

  /// Whether a buffer in a trace is one of the declared images.
  [[nodiscard]] bool owns(const void* buffer) const;

 private:
  template <class Work>
  Call traced(Detail detail, Work work);

  const Context& context_;
  const Declaration& declaration_;
  DeviceCall impl_;
  std::vector<std::size_t> inputs_;
  std::vector<GuardedImage> guarded_;
  std::vector<cv::UMat> buffers_;
  BoundSide<cv::UMat> side_;
};

using Stage = DeviceBuffers;  ///< its released name

}  // namespace oclperf
