#include "reports/csv_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "harness/support/text.hpp"

namespace oclperf::reports {

void CsvLine::text(std::string_view column, std::string_view value, const char* separators) {
  const std::string plain = one_line(value);
  std::string text = plain;
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(std::string(separators) + '"') != std::string::npos) {
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    text = quoted + '"';
  }
  add(column, text, plain.empty() ? Value() : Value(plain));
}

void CsvLine::flag(std::string_view column, bool value) { text(column, value ? "yes" : "no"); }

void CsvLine::count(std::string_view column, std::optional<std::uint64_t> value) {
  add(column, value ? std::to_string(*value) : "",
      value ? Value(static_cast<double>(*value)) : Value());
}

void CsvLine::number(std::string_view column, std::optional<double> value) {
  add_number(column, value, false);
}

void CsvLine::fixed(std::string_view column, std::optional<double> value) {
  add_number(column, value, true);
}

void CsvLine::add_number(std::string_view column, std::optional<double> value,
                         bool three_decimals) {
  if (!value || !std::isfinite(*value)) return add(column, "", {});
  std::string digits =
      three_decimals ? fmt::format("{:.3f}", *value) : fmt::format("{:.6g}", *value);
  double shown = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), shown);
  if (decimal_ == Decimal::comma) std::ranges::replace(digits, '.', ',');
  add(column, digits, shown);
}

std::string CsvLine::header() const {
  return (decimal_ == Decimal::comma ? "\uFEFF" : "") + columns_ + '\n';
}

void CsvLine::add(std::string_view column, std::string_view cell, Value value) {
  if (!columns_.empty()) {
    const char separator = decimal_ == Decimal::comma ? ';' : ',';
    columns_ += separator;
    cells_ += separator;
  }
  columns_ += column;
  cells_ += cell;
  values_.push_back({std::string(column), std::move(value)});
}

std::string Lines::csv() const {
  std::string text = header.header();
  for_each([&](const CsvLine& line) { text += line.cells(); });
  return text;
}

}  // namespace oclperf::reports
