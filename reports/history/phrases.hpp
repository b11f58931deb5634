// Phrases that the formats of a history share.
#pragma once

#include "reports/history/history.hpp"

namespace oclperf::reports {

/// The findings of one kind in one row, with their phases side by side.
struct FindingLine {
  FindingKind kind = FindingKind::slower;
  std::string id;
  std::string text;  ///< `kernel 1.12x, gpu 1.10x; other inputs`
};

std::vector<FindingLine> lines_of(const History& history, const std::vector<Finding>& findings);

/// `2026-03-04T05:06:07Z, its label (its file): 3 rows slower, 1 broke`
std::string night_title(const History& history, const Night& night);

/// `device.driver_version: 1 -> 2`, for each difference; or one line that says there is none.
std::vector<std::string> environment_lines(const History& history, const Night& night);

/// `30 runs of 40 rows: 4 steps of more than 5%, on 2 nights`
std::string headline(const History& history);

/// What could have been seen, what is left open, and how many rows are not `ok` now.
std::vector<std::string> closing_lines(const History& history);

inline constexpr const char* history_legend =
    "A ratio is the new level over the old: above 1 is slower. A step is dated by the first run "
    "after it.";

}  // namespace oclperf::reports
