// The parameters of a kernel that `oclperf tune` may search, and their values for the row at hand.
#pragma once

#include <initializer_list>
#include <span>

#include "harness/results/row.hpp"
#include "kernels/common/tuning.hpp"

namespace oclperf {

/// A launcher's parameter: `usual`, unless the running TuningScope gives another of `candidates`.
/// Throws if it gives a value that is not among them.
int tunable(const char* name, int usual, std::initializer_list<int> candidates);
int tunable(const char* name, int usual, std::span<const int> candidates);

/// While it lives, launchers on this thread take these values, and tell it what parameters they
/// have.
class TuningScope {
 public:
  explicit TuningScope(Tuning values) : trial_(std::move(values)) {}

  [[nodiscard]] const Knobs& knobs() const { return trial_.candidates(); }

 private:
  kernels::ParameterTrial trial_;
};

}  // namespace oclperf
