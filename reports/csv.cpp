#include "reports/csv.hpp"

#include "harness/results/columns.hpp"

namespace oclperf::reports {
namespace {

CsvLine results_line(const Results& results, const Row& row, Decimal decimal) {
  CsvLine line(decimal);
  for (const Column& column : column_table()) {
    const Column::Value value = column.get(results, row);
    if (const auto* text = std::get_if<std::string>(&value)) line.text(column.name, *text);
    if (const auto* flag = std::get_if<bool>(&value)) line.flag(column.name, *flag);
    if (const auto* count = std::get_if<Column::Count>(&value)) line.count(column.name, *count);
    if (const auto* number = std::get_if<Column::Number>(&value)) line.number(column.name, *number);
  }
  return line;
}

}  // namespace

Lines lines_of(std::span<const Results> runs, Decimal decimal) {
  return {results_line({}, {}, decimal), [=](const auto& take) {
            for (const Results& results : runs) {
              for (const Row& row : results.rows) take(results_line(results, row, decimal));
            }
          }};
}

std::string format_csv(std::span<const Results> runs, Decimal decimal) {
  return lines_of(runs, decimal).csv();
}

std::string format_csv(const Results& results, Decimal decimal) {
  return format_csv(std::span(&results, 1), decimal);
}

}  // namespace oclperf::reports
