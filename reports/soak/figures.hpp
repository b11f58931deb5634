// The figures of a soak, and the requirements that they must meet.
#pragma once

#include <optional>

#include "harness/results/soak.hpp"

namespace oclperf::reports {

struct SoakFigures {
  std::size_t due = 0;     ///< frames
  std::size_t missed = 0;  ///< that ended after the next was due, or never ran
  /// By nearest rank over all that were due. A frame that never ran counts with its wait to the
  /// end.
  double p50_ms = 0;
  double p99_ms = 0;
  double p999_ms = 0;
  double worst_ms = 0;
  /// The median of the last minute over that of the first; in a run of under two, of its halves.
  std::optional<double> drift;
  std::optional<double> memory_growth_mb;  ///< between the medians of those two stretches
};

/// Of a row with at least one frame. Unless it `ran_to_its_end`, only its frames were due.
SoakFigures figures_of(const SoakedRow& row, Pace pace, bool ran_to_its_end);

/// `p99<33ms`, `missed<=0`
class Requirement {
 public:
  /// Throws UsageError.
  explicit Requirement(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool is_met(const SoakFigures& figures) const;

 private:
  std::string text_;
  std::string figure_;
  bool or_equal_ = false;
  double limit_ = 0;
};

}  // namespace oclperf::reports
