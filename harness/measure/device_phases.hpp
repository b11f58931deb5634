// Takes one impl through the device phases of one round, and then through the check.
#pragma once

#include <functional>

#include "harness/device/eviction.hpp"
#include "harness/measure/stage.hpp"
#include "harness/measure/stopping.hpp"
#include "harness/results/settings.hpp"

namespace oclperf {

/// What the phases of every row in a process share.
struct Rig {
  const Context& context;
  const Settings& settings;
  const Evictor* evictor;                     ///< null unless --cold
  std::function<void(const char*)> entering;  ///< told each phase, so that a crash can name it

  [[nodiscard]] StoppingRule stopping_rule() const { return {settings.iters, settings.budget_ms}; }
};

/// Fills in `row`. Throws RowFailure if it is not `ok`.
void run_device_phases(const Rig& rig, Fixture& fixture, const Impl& impl, Row& row);

}  // namespace oclperf
