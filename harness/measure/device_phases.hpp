// Takes one impl through the device phases of one round, and then through the check.
#pragma once

#include <filesystem>
#include <functional>

#include "harness/device/eviction.hpp"
#include "harness/measure/device_buffers.hpp"
#include "harness/measure/stopping.hpp"
#include "harness/results/settings.hpp"
#include "harness/sensors/sensors.hpp"

namespace oclperf {

/// What the phases of every row in a process share.
struct TimingSetup {
  const Context& context;
  const Settings& settings;
  const Evictor* evictor;  ///< null unless --cold
  std::function<void(const char*)>
      entering;  ///< called with each phase, so that a crash can name it
  /// The check goes on to the patterns and to what a call leaves behind. Once for a row is enough.
  bool thorough = true;
  bool trial = false;  ///< the row is only a variant of another, on which a user's kernel is tried
  std::filesystem::path evidence_folder = {};  ///< where a wrong result is written, if anywhere
  Sensors sensors = {};

  [[nodiscard]] StoppingRule stopping_rule() const { return {settings.iters, settings.budget_ms}; }

  /// Half the budget, for a phase whose rounds differ far more than its samples.
  [[nodiscard]] StoppingRule brief_rule() const { return {settings.iters, settings.budget_ms / 2}; }
};

/// Fills in `row`. Throws RowFailure if it is not `ok`.
void run_device_phases(const TimingSetup& setup, WorkloadData& data, const Impl& impl, Row& row);

using Rig = TimingSetup;  ///< its released name

}  // namespace oclperf
