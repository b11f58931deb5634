// Measures rows, one round of one row at a time, in this process. It holds one workload's memory.
#pragma once

#include <memory>
#include <optional>

#include "harness/measure/device_phases.hpp"
#include "harness/measure/paced_frames.hpp"

namespace oclperf {

/// How a row is checked, where that is not as usual. TimingSetup has the meanings.
struct CheckOptions {
  bool thorough = true;
  bool trial = false;  ///< and so it is not timed
  std::string evidence_folder = {};
  bool times_steps = true;  ///< of a chain; they are proved in any case
};

class RowMeasurer {
 public:
  /// `entering` is called with each phase as it begins.
  RowMeasurer(
      const Context& context, Settings settings,
      std::function<void(const char*)> entering = [](const char*) {});
  RowMeasurer(const RowMeasurer&) = delete;
  RowMeasurer& operator=(const RowMeasurer&) = delete;

  /// The outcome of one round. Whatever goes wrong becomes its status and message.
  Row measure(const Workload& workload, const std::string& impl, const Tuning& tuning = {},
              const CheckOptions& options = {});

  /// Checks the row, and if it is `ok` sends it frames at that pace.
  Row soak(const Workload& workload, const std::string& impl, const Tuning& tuning, Pace pace,
           const SoakReport& report);

 private:
  void load(const Workload& workload);
  void time_cpu();

  Settings settings_;
  Assets assets_;
  std::optional<Evictor> evictor_;
  TimingSetup setup_;
  std::function<void(const Impl&)> after_check_;
  std::unique_ptr<WorkloadData> data_;
  Row cpu_;  ///< the loaded workload's `cpu` phase, which its impls share
};

using Bench = RowMeasurer;  ///< its released name

}  // namespace oclperf
