// A run in progress: rounds, each in a fresh worker and an order of its own, and all journaled.
#pragma once

#include <cstdio>
#include <optional>

#include "harness/results/journal.hpp"
#include "harness/run/controls.hpp"
#include "harness/run/kernel_trials.hpp"
#include "harness/run/machine.hpp"
#include "harness/run/plan.hpp"
#include "harness/run/progress.hpp"
#include "harness/run/result_folder.hpp"
#include "harness/run/supervisor.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {

struct FinishedRun {
  Results results;
  ResultFolder folder;             ///< it holds the journal and results.json
  std::optional<Failure> stopped;  ///< why the results are not complete

  [[nodiscard]] ExitCode exit_code() const;
};

class Run {
 public:
  /// Reads the input files, and finds and inspects the device. Writes nothing. Throws a Failure.
  Run(const Plan& plan, const Settings& settings, const std::string& label,
      const WorkerSetup& setup = {});

  /// Starts the journal in `folder`, or resumes the one that is there. Throws UsageError if that
  /// is of another device, driver, selection or way of measuring.
  void begin(ResultFolder folder, std::string whole_plan = {});

  /// Runs the rows that `wanted` accepts, and that lack this round.
  /// Throws a Failure if the run cannot go on.
  void round(int number, Progress& progress, const std::function<bool(const Row&)>& wanted = {});

  /// Writes results.json with what there is. It is complete unless `stopped`.
  FinishedRun finish(std::optional<Failure> stopped) &&;

  /// So far, with every row of the plan.
  [[nodiscard]] const Results& results() const { return results_; }

 private:
  void resume_from(Replay earlier);
  void warn(const std::vector<std::string>& warnings);
  void record(int number, Row& row, const Row& outcome);

  const Plan& plan_;
  KnownList known_;
  Results results_;
  std::optional<Supervisor> supervisor_;
  std::optional<KernelTrials> trials_;
  std::optional<ResultFolder> folder_;
  std::optional<Journal> journal_;
  Load load_;
  ControlSampler controls_;
};

}  // namespace oclperf
