// An .xlsx file of three sheets: a summary with a chart, the rows, and the environment.
#pragma once

#include <string>
#include <vector>

#include "reports/csv_line.hpp"

namespace oclperf::reports {

struct Workbook {
  std::string title;
  std::vector<std::string> sentences;  ///< under the chart's table
  /// The first column of `charted` names the bars or points, and each further one is a series.
  std::string chart_title;
  std::vector<CsvLine> charted;
  bool as_lines = false;
  Lines rows;
  std::vector<CsvLine> environment;
};

/// Text is never a formula. Throws UsageError past a sheet's 1,048,576 rows, and OutputError.
std::string bytes_of(const Workbook& workbook);

/// One line of the environment.
CsvLine fact_line(const std::string& run, const std::string& name, const std::string& value);

}  // namespace oclperf::reports
