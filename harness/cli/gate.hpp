// What `compare` and `ab` share: the flags of the gate, and how its outcome is told.
#pragma once

#include "harness/cli/documents.hpp"

namespace oclperf::cli {

class Gate {
 public:
  /// Checks the flags, so that a mistake shows before the work. Throws UsageError.
  explicit Gate(const Flags& flags);

  /// Writes the comparison wherever the flags say. Returns the exit code that it earns.
  [[nodiscard]] ExitCode publish(const reports::Comparison& comparison) const;

  reports::CompareOptions options;

 private:
  [[nodiscard]] std::string formatted(const reports::Comparison& comparison) const;

  const Flags& flags_;
  std::string format_;
};

}  // namespace oclperf::cli
