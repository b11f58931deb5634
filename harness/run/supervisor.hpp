// Keeps a worker with the chosen device open, and turns its death or silence into a row's status.
#pragma once

#include <memory>

#include "harness/run/worker_process.hpp"

namespace oclperf {

class Supervisor {
 public:
  Supervisor(Settings settings, DeviceInfo device, WorkerSetup setup);

  /// Fills in the environment and the ceilings. A driver that fails the probe or the ceilings gets
  /// a warning. Throws DeviceError if the device cannot be opened.
  void inspect(Results& results);

  /// One round of one row. A worker that is lost, or whose row failed, is replaced for the next.
  /// Throws DeviceError if no worker can open the device any more.
  Row run_row(const Row& row, const std::function<void()>& waiting);

  /// What the worker and its driver printed during the last row.
  [[nodiscard]] const std::string& last_output() const { return last_output_; }

  /// The next row will run in a fresh process.
  void retire_worker();

 private:
  WorkerProcess& worker();
  void add_ceilings(Results& results);

  Settings settings_;
  DeviceInfo device_;
  WorkerSetup setup_;
  std::unique_ptr<WorkerProcess> worker_;
  std::string last_output_;
};

}  // namespace oclperf
