// Holds a driver's profiling times against the host's clock.
#pragma once

#include <span>
#include <string>

namespace oclperf {

/// One piece of work, by the driver's events and by the clock around it.
struct TwoClocks {
  double events_ms = 0;
  double wall_ms = 0;
};

/// Why most of these samples cannot be true, for a timer that ticks in `step_ms`; or empty.
std::string why_false(std::span<const TwoClocks> samples, double step_ms);

}  // namespace oclperf
