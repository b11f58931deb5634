// Results as a table for a terminal, 100 columns wide.
#pragma once

#include <string>

#include "harness/results/results.hpp"

namespace oclperf::reports {

/// `program` is how the commands that repeat failed rows name oclperf.
std::string format_console(const Results& results, const std::string& program = "oclperf");

}  // namespace oclperf::reports
