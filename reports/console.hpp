// Results as a table for a terminal, 100 columns wide.
#pragma once

#include <string>

#include "harness/results/results.hpp"
#include "reports/colour.hpp"

namespace oclperf::reports {

struct ConsoleStyle {
  bool summary_first = false;  ///< as a report has it; a run ends with it
  Paint paint;
};

/// `program` is how the commands that repeat a failed row call oclperf.
std::string format_console(const Results& results, const std::string& program = "oclperf",
                           ConsoleStyle style = {});

/// A run in `most_lines` lines at most, 20 or more: what is wrong, the largest gains and losses,
/// and the advice. It says how much it leaves out.
std::string format_brief(const Results& results, std::size_t most_lines, Paint paint = {});

/// The summary alone.
std::string format_summary(const Results& results, Paint paint = {});

}  // namespace oclperf::reports
