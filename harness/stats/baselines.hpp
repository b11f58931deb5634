// Tells drift from steps among several old runs, so that neither blunts a comparison with them.
#pragma once

#include <optional>

#include "harness/stats/change.hpp"

namespace oclperf::stats {

/// One time in each old run that has it, the oldest first, and in the new run.
struct RunMeans {
  std::vector<std::optional<LogMean>> old_runs;  ///< of the same length in every row
  LogMean new_run;
  double least_step = 0;  ///< the logarithm of the least change that may be called
};

struct Baseline {
  /// The old runs to compare with: those since the last speed-up, without the slower ones.
  std::vector<std::size_t> runs;
  std::optional<std::size_t> slow_since;  ///< the run from which on all are slower than those
  Drift drift;                            ///< of this row, beyond what all rows share
};

struct Baselines {
  std::vector<Baseline> rows;
  /// The part of the new run's log ratio in the median row that drift can account for.
  double shared_drift = 0;
};

/// `rows` hold the same kind of time, so that they can share their estimate of drift.
Baselines fit_baselines(std::span<const RunMeans> rows);

}  // namespace oclperf::stats
