// Results as CSV: one line a row, each complete in itself, so that runs can be pasted together.
#pragma once

#include <string>

#include "harness/results/results.hpp"

namespace oclperf::reports {

std::string format_csv(const Results& results);

}  // namespace oclperf::reports
