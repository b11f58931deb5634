// A comparison as text.
#pragma once

#include <string>

#include "reports/compare/comparison.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

std::string format_console(const Comparison& comparison);

/// For a pull request: it stays under GitHub's 65,536 characters by leaving out the last rows.
std::string format_markdown(const Comparison& comparison);

std::string format_csv(const Comparison& comparison, Decimal decimal = Decimal::point);

/// The text of compare.json.
std::string format_json(const Comparison& comparison);

}  // namespace oclperf::reports
