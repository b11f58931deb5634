// The search over a kernel's parameters. It knows nothing of devices.
#pragma once

#include <functional>
#include <optional>

#include "harness/results/row.hpp"

namespace oclperf {

/// A candidate's time; none if it cannot run or is wrong.
using Trial = std::function<std::optional<double>(const Tuning&)>;

/// Tries every value of one knob after another, keeping the best so far, until a pass changes
/// nothing or `has_time` says no. Returns the values that differ from the defaults.
Tuning search(const Knobs& knobs, double default_ms, const Trial& trial,
              const std::function<bool()>& has_time);

}  // namespace oclperf
