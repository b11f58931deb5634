// When a phase has enough samples.
#pragma once

#include <span>
#include <vector>

#include "harness/support/stopwatch.hpp"

namespace oclperf {

struct StoppingRule {
  int fixed_count = 0;  ///< if positive, exactly this many
  double budget_ms = 0;
  int least_to_converge = 10;

  /// Enough is `least_to_converge` samples whose median has a standard error under 0.5%; or three
  /// once the budget is spent; or one once five budgets are; or a thousand. Rounds, not samples,
  /// carry the evidence.
  [[nodiscard]] bool enough(std::span<const double> samples_ms, double elapsed_ms) const;

  /// Calls `sample`, which returns a time in milliseconds, until there are enough.
  template <class Sample>
  std::vector<double> collect(Sample sample) const {
    std::vector<double> samples_ms;
    const Stopwatch watch;
    do {
      samples_ms.push_back(sample());
    } while (!enough(samples_ms, watch.elapsed_ms()));
    return samples_ms;
  }
};

}  // namespace oclperf
