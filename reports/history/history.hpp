// What happened to each row over many runs, and on which night.
#pragma once

#include "harness/stats/steps.hpp"
#include "reports/history/timeline.hpp"

namespace oclperf::reports {

/// In the order that reports list them within a night.
enum class FindingKind { broke, slower, unconfirmed, faster, fixed, added, removed, drift };

std::string_view to_string(FindingKind kind);

struct Finding {
  FindingKind kind = FindingKind::slower;
  std::string id;
  std::size_t run = 0;           ///< the first that shows it; of a drift, the last
  std::size_t previous_run = 0;  ///< the last that does not; of a drift, the first
  std::string phase;             ///< empty unless it is about a time
  double old_ms = 0;
  double new_ms = 0;
  std::string note;

  [[nodiscard]] double ratio() const { return new_ms / old_ms; }
  [[nodiscard]] bool is_step() const {
    return kind == FindingKind::slower || kind == FindingKind::faster;
  }
};

struct Night {
  std::string name;  ///< of its file
  std::string label;
  std::string date;
  std::string description;              ///< in a line
  std::vector<Difference> differences;  ///< from the run before
  std::vector<Finding> findings;        ///< by kind, and then the largest first
};

struct Trend {
  std::string phase;
  stats::NightlyTimes times_ms;  ///< 0 for a run without one
  stats::StepFit fit;
};

struct RowHistory {
  std::string id;
  std::optional<Status> status;  ///< the latest; none if the row is gone
  std::vector<Trend> trends;
};

struct History {
  double threshold_percent = 0;
  std::vector<std::string> warnings;
  std::vector<Night> nights;  ///< one a run, the oldest first
  std::vector<Finding> drifts;
  std::vector<RowHistory> rows;  ///< by id
  double detectable = 0;         ///< the least step that the median trend could show; 0 for none
  std::string title = {};        ///< the last run's label and device
};

struct HistoryOptions {
  double threshold_percent = 5;
  std::vector<std::string> phases;  ///< empty for those that `compare` gates by default
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  bool allow_mismatch = false;
};

/// Throws UsageError for runs on different devices, and for options that select nothing.
History history_of(const Timeline& timeline, const HistoryOptions& options);

}  // namespace oclperf::reports
