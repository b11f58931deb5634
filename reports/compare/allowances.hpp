// What the machine and the kernel clock may have done to a time, and so must not count.
#pragma once

#include "reports/compare/machines.hpp"
#include "reports/compare/sides.hpp"

namespace oclperf::reports {

struct Allowance {
  Interval ratios{1, 1};  ///< new over old; it holds 1
  /// The phase depends on a host that has changed. `ratios` is then as wide as that could matter.
  bool host_changed = false;
  bool other_machine = false;  ///< that is known, so no ratio is too large for it
};

class Allowances {
 public:
  Allowances(std::span<const NamedRun> old_runs, const Results& new_run,
             std::span<const Pair> pairs, const CompareOptions& options);

  /// Leaves in `old` the runs that compare best, with their times on the new run's clock.
  Allowance apply(const std::string& key, Side& old) const;

  /// How the machine differs from that of the old runs; empty if one of them had it alike.
  [[nodiscard]] std::string machine_signs() const;

  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  [[nodiscard]] Allowance for_host(Side& old) const;
  [[nodiscard]] Interval for_kernel(RunTimes& old) const;

  std::span<const NamedRun> old_runs_;
  const Results& new_run_;
  std::map<const Results*, MachineChange> machines_;  ///< empty if nothing is allowed for
};

}  // namespace oclperf::reports
