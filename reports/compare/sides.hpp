// The times of one phase of one row, on one side of a comparison.
#pragma once

#include "harness/stats/change.hpp"
#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

struct RunTimes {
  Found source;
  stats::Series times;  ///< its rounds; or its median, in a run that has none
};

struct Side {
  std::vector<RunTimes> runs;  ///< those that have rounds; or all, if none has
  bool has_rounds = false;
  bool only_screened = false;

  [[nodiscard]] std::vector<double> times_ms() const;
  [[nodiscard]] std::vector<stats::Series> series() const;
  [[nodiscard]] std::size_t rounds() const { return has_rounds ? times_ms().size() : 0; }
};

/// One phase of `phases`: Row::phases or Row::kernel_times. It has no runs if none timed that.
Side side_of(std::span<const Found> found, Phases Row::*phases, const std::string& key,
             const CompareOptions& options);

}  // namespace oclperf::reports
