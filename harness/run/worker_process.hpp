// A worker as the supervisor sees it: this program again, in a process that may die or hang.
#pragma once

#include <sys/types.h>

#include <functional>

#include "harness/device/drivers.hpp"
#include "harness/run/channel.hpp"

namespace oclperf {

/// ` in PHASE, within CALL; the last kernel: ..`, to follow what happened.
std::string describe(const Incident& incident);

/// A worker died or was stopped before it answered.
struct WorkerLost : std::runtime_error {
  WorkerLost(Status row_status, const std::string& how, Incident where)
      : std::runtime_error(how + describe(where)), status(row_status), incident(std::move(where)) {}
  Status status;  ///< `crashed` or `timeout`
  Incident incident;
};

/// How a side of `ab` starts its workers.
struct WorkerSetup {
  std::string program;  ///< another build of oclperf; empty for this one
  Variables variables;
};

class WorkerProcess {
 public:
  /// The setup's variables are set on top of this process's environment, and `variables` on top.
  WorkerProcess(Variables variables, double timeout_s, WorkerSetup setup = {});
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  /// Kills the worker, and whatever its driver started.
  ~WorkerProcess();

  /// Sends a request and waits for its answer, calling `waiting` a few times a second. Throws
  /// WorkerLost, Interrupted, or the Failure that the worker reports.
  Json ask(const Json& request, const std::function<void()>& waiting = {});

  /// A long request sends its answer in parts. Each goes here, and starts the timeout again.
  std::function<void(const Json&)> on_part;

  /// Whether this process or the machine was suspended during the last `ask`. That time is no part
  /// of
  /// the timeout.
  [[nodiscard]] bool was_suspended() const { return suspended_; }

  /// Gives an idle worker a moment to exit by itself, as drivers and sanitizers expect. Says how
  /// that went wrong, if it did.
  std::string dismiss();

  /// Where the worker is, or was when it last answered.
  [[nodiscard]] Incident incident() const;

  /// What the worker and its driver have printed since the last call; the last 64 KiB at most.
  std::string take_output();

 private:
  [[nodiscard]] std::string read_output() const;
  void limit_output();
  [[nodiscard]] bool has_ended() const;
  [[noreturn]] void died();
  int kill_and_reap();

  double timeout_s_;
  Descriptor output_;
  Descriptor trail_;
  std::string phase_;
  std::optional<Channel> channel_;
  pid_t pid_ = -1;
  bool suspended_ = false;
};

}  // namespace oclperf
