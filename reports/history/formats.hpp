// A history as text.
#pragma once

#include "reports/colour.hpp"
#include "reports/csv_line.hpp"
#include "reports/history/history.hpp"

namespace oclperf::reports {

/// The oldest night first, so that the latest stays on the screen.
std::string format_console(const History& history, Paint paint = {});

/// The latest night first. It stays under GitHub's 65,536 characters by leaving out the oldest.
std::string format_markdown(const History& history);

/// One line a finding.
std::string format_csv(const History& history, Decimal decimal = Decimal::point);

/// One page of trends that needs no other file.
std::string format_html(const History& history);

std::string format_json(const History& history);

/// The lines of the CSV. They refer to `history`.
Lines lines_of(const History& history, Decimal decimal = Decimal::point);

/// The bytes of an .xlsx file.
std::string format_workbook(const History& history);

}  // namespace oclperf::reports
