// What a comparison of old runs with a new one found.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/results/ceilings.hpp"
#include "harness/results/row.hpp"

namespace oclperf::reports {

/// In the order that reports list them: the worst first.
enum class Verdict { broke, regressed, inconclusive, improved, fixed, added, removed, same };

std::string_view to_string(Verdict verdict);

struct Interval {
  double low = 0;
  double high = 0;
};

struct PhaseChange {
  std::string key;
  bool gated = false;
  double old_ms = 0;
  double new_ms = 0;
  double ratio = 1;                  ///< new over old
  std::optional<Interval> interval;  ///< 90%; none without two rounds a side
  double detectable = 0;             ///< the least ratio that would have been called a slowdown
  std::size_t rounds = 0;            ///< of the side that has fewer
  Verdict verdict = Verdict::inconclusive;
  /// The ratios that the machine or the clock may have caused. A change must lie beyond them.
  Interval allowance{1, 1};
  std::string slow_since = {};  ///< the old run that brought a slowdown, which the later ones kept
};

struct RowChange {
  std::string id;
  Verdict verdict = Verdict::same;
  bool known = false;  ///< it broke, in a way that the --known list covers
  std::optional<Status> old_status;
  std::optional<Status> new_status;
  std::vector<PhaseChange> phases;
  std::vector<std::string> where;    ///< `kernel`, `host`, `transfers`: what the time moved in
  std::vector<std::string> kernels;  ///< whose time moved
  std::vector<std::string> notes;    ///< all that in words, and how the path to the result differs
  std::string repeat =
      {};  ///< the command that runs it again as the new run did, unless it is `same`

  [[nodiscard]] const PhaseChange* phase(std::string_view key) const;
  /// The gated phase that gave the row its verdict, if any did.
  [[nodiscard]] const PhaseChange* deciding_phase() const;
  [[nodiscard]] bool fails_gate() const;
};

/// A setting or a part of the environment.
struct Difference {
  std::string what;
  std::string old_value;
  std::string new_value;
};

/// One phase over all rows that have it on both sides.
struct PhaseSummary {
  std::string key;
  bool gated = false;
  std::size_t rows = 0;
  double geometric_mean = 1;
  double detectable = 0;  ///< in the median row
  std::map<Verdict, std::size_t> counts = {};
};

struct Comparison {
  double threshold_percent = 0;
  std::vector<std::string> old_runs;  ///< each in a line
  std::string new_run;
  std::vector<Difference> differences;
  std::vector<std::string> warnings;
  std::vector<RowChange> rows;  ///< the worst first
  std::vector<PhaseSummary> phases;
  std::string machine = {};  ///< how the machine differs, and what that means; empty if it does not
  std::optional<Ceilings> old_ceilings = {};  ///< of the last old run that has them
  std::optional<Ceilings> new_ceilings = {};
  /// The slowdown that could have been shown in the median row and in the worst; 0 without times.
  double detectable = 0;
  double worst_detectable = 0;
  double must_detect_percent = 0;
  std::vector<std::string> too_blunt = {};  ///< the ids of the rows that fall short of that
  std::string title = {};                   ///< the new run's label and device
  bool complete = true;                     ///< all of the runs are

  [[nodiscard]] std::map<Verdict, std::size_t> counts() const;
  /// How many rows are not inconclusive.
  [[nodiscard]] std::size_t decided() const;
  [[nodiscard]] bool has_failing_row() const;
  /// No row fails, and none is too blunt.
  [[nodiscard]] bool passes() const;
};

}  // namespace oclperf::reports
