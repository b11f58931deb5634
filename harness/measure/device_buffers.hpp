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

  /// Does what the next call needs, outside its timing: it restores an input that is overwritten in
  /// place, and lets the impl convert its images. `call` does so if that is still due.
  void prepare();

  /// Calls the impl on data that is already on the device. Throws RowFailure if an OpenCL call
  /// failed on the way, whether or not the impl noticed.
  Call call(Detail detail);

  /// The same, with the upload of the inputs from `host` and the download of the outputs into it.
  Call call_with_transfers(HostBuffers& host);

  /// The same with the images mapped in place of copied, as a program that fills and reads them
  /// where they lie would. Only with `host` are the pixels written and read through the mappings.
  Call call_mapped(HostBuffers* host);

  /// Calls the impl and does not wait for the device. It belongs within a `trace`.
  void enqueue() { impl_(side_.prepare()); }

  /// Times and traces any work, as `call` does the impl's.
  Call trace(const std::function<void()>& work);

  /// The same for a part of the impl, at any detail.
  Call trace(Detail detail, const DeviceCall& work);

  void upload(Role role, const HostBuffers& from);
  void download(Role role, HostBuffers& to);

  /// Fills the outputs in `host` and on the device, and the temporaries, with poison.
  void poison(const Outcome& expected, Poison which, HostBuffers& host);

  /// Fills a random half of the temporaries' words with poison; with `other_half`, the rest.
  void poison_half_of_temps(bool other_half);

  /// Whether the impl converts images outside the timing. It knows once it has been called.
  [[nodiscard]] bool converts() const { return conversions_ && !conversions_().empty(); }

  /// The buffer from which the impl reads an input.
  [[nodiscard]] const cv::UMat& source_of(std::size_t input) const { return bound_[input]; }

  [[nodiscard]] const std::vector<Object>& results() const { return side_.results(); }

  [[nodiscard]] const std::vector<cv::UMat>& buffers() const { return buffers_; }

  /// Those that are uploaded for the impl.
  [[nodiscard]] const std::vector<std::size_t>& inputs() const { return inputs_; }

  /// What a guarded impl wrote outside its buffers; empty if nothing.
  [[nodiscard]] std::string overruns() const;

  /// Whether a buffer in a trace is one of the case's images.
  [[nodiscard]] bool owns(const void* buffer) const;

 private:
  template <class Work>
  Call traced(Detail detail, Work work);
  void run_before();
  void convert_out();

  const Context& context_;
  const Declaration& declaration_;
  DeviceCall impl_;
  DeviceCall convert_in_;
  DeviceCall convert_out_;
  std::function<std::string()> conversions_;
  std::vector<std::size_t> inputs_;
  std::vector<GuardedImage> guarded_;
  std::vector<cv::UMat> buffers_;
  std::vector<cv::UMat> bound_;  ///< the same, but in place the input is the output
  BoundSide<cv::UMat> side_;
  bool written_ = true;  ///< the buffers, since the impl last converted them
  bool called_ = false;  ///< the impl, since its results were last converted
  bool prepared_ = false;
};

using Stage = DeviceBuffers;  ///< its released name

}  // namespace oclperf
