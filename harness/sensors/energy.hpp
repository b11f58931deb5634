// The energy of a call, net of idle, from counters that update only now and then.
#pragma once

#include <span>
#include <vector>

#include "harness/sensors/sensors.hpp"

namespace oclperf {

/// A counter's value at a moment when it was seen to change.
struct CounterUpdate {
  double time_s;
  double joules;
};

/// Between the first update and the last. None with fewer than two: the sensor is frozen.
std::optional<double> mean_watts(std::span<const CounterUpdate> updates);

/// What was spent above `idle_watts` between those two updates, over the calls made meanwhile.
/// `call_ends_s` holds the end of each; the first began at 0. None if nothing was spent.
std::optional<double> net_joules_a_call(std::span<const CounterUpdate> updates, double idle_watts,
                                        std::span<const double> call_ends_s);

/// Idles, repeats `call`, and idles again: about 3 s in all. One result for each counter.
std::vector<std::optional<double>> measure_energy(const std::vector<EnergyCounter>& counters,
                                                  const std::function<void()>& call);

}  // namespace oclperf
