// Results in the formats of other tools, and as a page.
#pragma once

#include <span>
#include <string>

#include "harness/results/results.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

/// The CSV of OpenCV's 2013 benchmark, with its footer. Rows that did not run on the device are
/// left out.
std::string format_classic(const Results& results, Decimal decimal = Decimal::point);

/// Google Benchmark's JSON: a benchmark for each phase of each row, and a repetition a round.
std::string format_gbench(const Results& results);

std::string format_markdown(std::span<const Results> runs);

/// A test suite a run, and a test case a row.
std::string format_junit(std::span<const Results> runs);

/// The bytes of an .xlsx file.
std::string format_workbook(std::span<const Results> runs);

/// One page that needs no other file, with several runs side by side.
std::string format_html(std::span<const Results> runs);

}  // namespace oclperf::reports
