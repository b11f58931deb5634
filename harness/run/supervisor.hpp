// Keeps a worker with the chosen device open, and turns its death or silence into a row's status.
#pragma once

#include <memory>

#include "harness/results/soak.hpp"
#include "harness/run/worker_process.hpp"

namespace oclperf {

class Supervisor {
 public:
  Supervisor(Settings settings, DeviceInfo device, WorkerSetup setup);

  /// Fills in the environment and the ceilings. A driver that fails the probe or the ceilings gets
  /// a warning. Throws DeviceError if the device cannot be opened.
  void inspect(Results& results);

  /// One round of one row. A worker that is lost, or whose row failed, is replaced for the next.
  /// A row that crashes after others is tried alone. Throws DeviceError if the device is gone.
  Row run_row(const Row& row, const std::function<void()>& waiting);

  /// Only checks a variant of the last row. A wrong result is written to `evidence_folder`, if one
  /// is given.
  Row try_variant(const Row& row, bool thorough, const std::string& evidence_folder,
                  const std::function<void()>& waiting);

  /// Sends a row frames in a fresh worker. `into` has what was measured, even after an exception.
  void soak_row(const Row& row, Pace pace, SoakedRow& into,
                const std::function<void()>& after_each_part);

  /// What the worker and its driver printed during the last row.
  [[nodiscard]] const std::string& last_output() const { return last_output_; }

  /// From the next row on, in place of that of the settings.
  void use_kernel_clock(std::string name);

  /// The next row will run in a fresh process.
  void retire_worker();

  /// What went wrong since the last call and is no row's fault.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  WorkerProcess& worker();
  std::optional<WorkerLost> start_working();
  std::string probe();
  void add_ceilings(Results& results);
  Row attempt(const Json& request, const std::function<void()>& waiting);
  Row attempt_alone(const Json& request, const std::function<void()>& waiting, Row crash,
                    const std::vector<std::string>& before);

  Settings settings_;
  DeviceInfo device_;
  WorkerSetup setup_;
  std::unique_ptr<WorkerProcess> worker_;
  std::vector<std::string> worker_rows_;  ///< the ids of those that it has run
  bool passed_probe_ = false;             ///< at the start of the run
  bool needs_probe_ = false;              ///< a failure may have taken the device with it
  bool warned_of_exit_ = false;
  std::string last_output_;
  std::vector<std::string> warnings_;
};

}  // namespace oclperf
