// Runs a chain with each of its steps on either side.
#pragma once

#include "harness/measure/chain_plans.hpp"
#include "harness/measure/device_buffers.hpp"

namespace oclperf {

class ChainRunner {
 public:
  /// Runs the chain once on the CPU, to see which images each step uses.
  ChainRunner(const Context& context, WorkloadData& data, const Impl& impl);

  [[nodiscard]] const DataFlow& flow() const { return flow_; }

  /// From now on the inputs are these, and every other image holds nothing of use.
  void start_with(Contents contents);

  /// Times and traces these actions as one call.
  Call run(std::span<const Action> actions, Detail detail = Detail::counts);

  /// Runs a plan from host to host on these contents, and judges it as the case does.
  Verdict check(Sides sides, Contents contents);

  /// Whether a transfer moved an image, and not a table or a result.
  [[nodiscard]] bool moves_an_image(const Transfer& transfer) const {
    return on_device_.owns(transfer.buffer);
  }

 private:
  void find_flow();

  WorkloadData& data_;
  const Declaration& declaration_;
  DeviceBuffers on_device_;
  HostBuffers host_;
  BoundSide<cv::Mat> host_side_;
  std::vector<Object> results_;  ///< which the two sides share
  DataFlow flow_;
};

}  // namespace oclperf
