#include "reports/csv_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"

namespace oclperf::reports {

void CsvLine::text(std::string_view column, std::string_view value, const char* separators) {
  std::string text = one_line(value);
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(std::string(separators) + '"') != std::string::npos) {
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    text = quoted + '"';
  }
  add(column, text);
}

void CsvLine::flag(std::string_view column, bool value) { add(column, value ? "yes" : "no"); }

void CsvLine::count(std::string_view column, std::optional<std::uint64_t> value) {
  add(column, value ? std::to_string(*value) : "");
}

void CsvLine::number(std::string_view column, std::optional<double> value) {
  add_digits(column, value && std::isfinite(*value) ? fmt::format("{:.6g}", *value) : "");
}

void CsvLine::fixed(std::string_view column, std::optional<double> value) {
  add_digits(column, value && std::isfinite(*value) ? fmt::format("{:.3f}", *value) : "");
}

void CsvLine::add_digits(std::string_view column, std::string digits) {
  if (decimal_ == Decimal::comma) std::ranges::replace(digits, '.', ',');
  add(column, digits);
}

std::string CsvLine::header() const {
  return (decimal_ == Decimal::comma ? "\uFEFF" : "") + columns_ + '\n';
}

void CsvLine::add(std::string_view column, std::string_view cell) {
  if (!columns_.empty()) {
    const char separator = decimal_ == Decimal::comma ? ';' : ',';
    columns_ += separator;
    cells_ += separator;
  }
  columns_ += column;
  cells_ += cell;
}

}  // namespace oclperf::reports
