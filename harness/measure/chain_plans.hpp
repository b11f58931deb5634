// The ways to deal a chain's steps to the CPU and the device, and what each would cost.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

namespace oclperf {

/// Bit i is set if step i runs on the device.
using Sides = std::uint32_t;

/// Which images each step uses.
struct DataFlow {
  struct Use {
    std::set<std::size_t> reads;
    std::set<std::size_t> writes;
  };
  std::vector<Use> steps;
  std::vector<std::size_t> outputs;
  std::size_t images = 0;

  [[nodiscard]] Sides all_on_device() const { return (Sides{1} << steps.size()) - 1; }

  /// The images that a cut before this step moves: those that it and later steps need from before.
  [[nodiscard]] std::set<std::size_t> crossing(std::size_t step) const;
};

/// One thing that a plan does: a step on a side, or the transfer of an image to a side.
struct Action {
  bool is_step;
  std::size_t index;
  bool on_device;
};

/// From inputs on the host to outputs on the host. An image moves only if the side that needs it
/// lacks its latest contents.
std::vector<Action> actions_of(const DataFlow& flow, Sides sides);

/// The cheapest plans by the sum of their actions' times, the best first: up to `most`, and within
/// `slack` times the best.
std::vector<Sides> cheapest_plans(const DataFlow& flow,
                                  const std::function<double(const Action&)>& ms_of,
                                  std::size_t most, double slack);

}  // namespace oclperf
