// The runner: plans the rows, runs them round by round in workers, and gathers the results.
#pragma once

#include <cstdio>
#include <optional>

#include "harness/results/results.hpp"
#include "harness/run/plan.hpp"
#include "harness/run/result_folder.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {

struct RunOptions {
  std::string out;  ///< the result folder; empty for a new one under `results/`
  std::string label;
  std::FILE* progress = nullptr;
};

struct FinishedRun {
  Results results;
  ResultFolder folder;             ///< it holds the journal and results.json
  std::optional<Failure> stopped;  ///< why the results are not complete

  [[nodiscard]] ExitCode exit_code() const;
};

class TestSystem {
 public:
  /// Checks the settings and plans the run. Throws UsageError. Touches no device.
  TestSystem(const Registry& registry, Settings settings);

  [[nodiscard]] std::vector<std::string> row_ids() const;

  /// The paths of the sample files that the rows read and that are not there.
  [[nodiscard]] std::vector<std::string> missing_samples() const;

  [[nodiscard]] const Plan& plan() const { return plan_; }

  /// Throws a Failure if the run cannot start. Once it has started, it returns what there is.
  [[nodiscard]] FinishedRun run(const RunOptions& options) const;

 private:
  Settings settings_;
  Plan plan_;
};

}  // namespace oclperf
