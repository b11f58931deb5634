// Controls: fixed work that tells how fast the host is. It runs between the rows, in the
// supervisor, which never loads a driver. The work is done by libraries, so that builds of oclperf
// compare.
#pragma once

#include <optional>

#include "harness/results/results.hpp"
#include "harness/run/machine.hpp"
#include "harness/support/stopwatch.hpp"

namespace oclperf {

class ControlSampler {
 public:
  /// Times each control, in a few milliseconds; or nothing, if the last sample is under 0.1 s old.
  void sample();

  /// One value of each: the median since the last call. `load` is that of the same stretch.
  Controls take_round(const Load& load);

 private:
  std::vector<char> from_;
  std::vector<char> to_;
  Controls samples_;
  std::optional<Stopwatch> since_last_;
};

}  // namespace oclperf
