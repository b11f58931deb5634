// Results as CSV: one line a row, each complete in itself, so that runs can be pasted together.
#pragma once

#include <string>

#include "harness/results/results.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

std::string format_csv(const Results& results, Decimal decimal = Decimal::point);
std::string format_csv(std::span<const Results> runs, Decimal decimal = Decimal::point);

/// The lines of that CSV. They refer to `runs`.
Lines lines_of(std::span<const Results> runs, Decimal decimal = Decimal::point);

}  // namespace oclperf::reports
