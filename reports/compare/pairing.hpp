// Finds each row on the two sides of a comparison.
#pragma once

#include "reports/compare/compare.hpp"

namespace oclperf::reports {

/// A row, and the run that holds it.
struct Found {
  const Results* run = nullptr;
  const Row* row = nullptr;
};

struct Pair {
  std::string id;
  std::vector<Found> olds;     ///< those in which it was `ok`, if it ever was
  Found fresh;                 ///< its row is null if the new run lacks it
  bool failed_before = false;  ///< an old run has it with the new run's status, which is not `ok`

  [[nodiscard]] bool was_ok() const { return !olds.empty() && olds[0].row->status == Status::ok; }
  [[nodiscard]] bool is_ok() const {
    return fresh.row != nullptr && fresh.row->status == Status::ok;
  }
  [[nodiscard]] bool on_both_sides() const { return !olds.empty() && fresh.row != nullptr; }
};

/// The selected rows of all runs. Classic rows that match no workload of ours are left out, with a
/// warning, unless both sides are classic. Throws UsageError if no row is on both sides.
std::vector<Pair> pair_rows(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                            const CompareOptions& options, std::vector<std::string>& warnings);

}  // namespace oclperf::reports
