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

/// The summary alone.
std::string format_summary(const Results& results, Paint paint = {});

}  // namespace oclperf::reports
