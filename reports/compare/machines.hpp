// Did an old run have the new run's machine, and was that as fast?
#pragma once

#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

struct MachineChange {
  enum class Identity { same, unknown, other };

  Identity identity = Identity::unknown;
  /// New time over old in the controls that moved least and most. It holds 1.
  Interval controls{1, 1};
  double usual = 1;                ///< the same in the median control
  std::vector<std::string> signs;  ///< what tells that it is another, or has changed, in words

  /// Whether times that depend on the host still tell of the driver.
  [[nodiscard]] bool is_alike() const { return signs.empty(); }
};

/// Where a run has no controls, the `cpu` phase of `pairs` stands in for them, unless it gates.
MachineChange machine_change(const Results& old_run, const Results& new_run,
                             std::span<const Pair> pairs, const CompareOptions& options);

}  // namespace oclperf::reports
