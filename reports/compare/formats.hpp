// A comparison as text.
#pragma once

#include <string>

#include "reports/colour.hpp"
#include "reports/compare/comparison.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

std::string format_console(const Comparison& comparison, Paint paint = {});

/// For a pull request: it stays under GitHub's 65,536 characters by leaving out the last rows.
std::string format_markdown(const Comparison& comparison);

std::string format_csv(const Comparison& comparison, Decimal decimal = Decimal::point);

/// The lines of that CSV. They refer to `comparison`.
Lines lines_of(const Comparison& comparison, Decimal decimal = Decimal::point);

/// The bytes of an .xlsx file.
std::string format_workbook(const Comparison& comparison);

/// One page that needs no other file.
std::string format_html(const Comparison& comparison);

/// A test case a row, which fails if the row fails the gate.
std::string format_junit(const Comparison& comparison);

/// The text of compare.json.
std::string format_json(const Comparison& comparison);

}  // namespace oclperf::reports
