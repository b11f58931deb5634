// The runner: plans the rows, runs them round by round in workers, and gathers the results.
#pragma once

#include <cstdio>

#include "harness/run/run.hpp"

namespace oclperf {

struct RunOptions {
  std::string out;  ///< the result folder; empty for a new one under `results/`
  std::string label;
  std::FILE* progress = nullptr;
  bool resume = false;  ///< finish the run that `out` holds, if it holds one
};

class TestSystem {
 public:
  /// Checks the settings and plans the run. Throws UsageError. Touches no device.
  /// If `resumed` holds a run of the same selection, the plan is that run's, though the catalogue
  /// may have grown since.
  TestSystem(const Registry& registry, Settings settings, const std::string& resumed = {});

  [[nodiscard]] std::vector<std::string> row_ids() const;

  /// The paths of the sample files that the rows read and that are not there.
  [[nodiscard]] std::vector<std::string> missing_samples() const;

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// As Results::whole_plan.
  [[nodiscard]] const std::string& whole_plan() const { return whole_plan_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// Throws a Failure if the run cannot start. Once it has started, it returns what there is.
  [[nodiscard]] FinishedRun run(const RunOptions& options) const;

 private:
  Settings settings_;
  std::shared_ptr<const Registry> registry_;  ///< that the plan points into
  Plan plan_;
  std::string whole_plan_;
};

}  // namespace oclperf
