#include "reports/import/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf::reports {
namespace {

std::size_t filled_width(const Record& record) {
  std::size_t width = record.cells.size();
  while (width > 0 && record.cells[width - 1].empty()) --width;
  return width;
}

/// Whether every `mark` in `whole` stands before three digits, as in 1,234,567.
bool groups_thousands(std::string_view whole, char mark) {
  const std::vector<std::string> groups = split(whole, mark);
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](const std::string& group) { return group.size() == 3; });
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower(name);
  std::erase_if(plain, [](unsigned char c) { return std::isalnum(c) == 0; });
  return plain;
}

bool has_column(const Record& header, std::string_view name) { return Cells(header).has(name); }

Cells::Cells(const Record& header) {
  for (std::size_t i = 0; i < filled_width(header); ++i) {
    names_.push_back(plain_name(header.cells[i]));
  }
}

std::size_t Cells::position(std::string_view column) const {
  return std::ranges::find(names_, plain_name(column)) - names_.begin();
}

std::size_t Cells::surplus() const { return std::max(filled_width(*record_), width()) - width(); }

bool Cells::repeats_header() const {
  return filled_width(*record_) > 1 && plain_name(record_->cell(1)) == names_.at(1) &&
         plain_name(record_->cell(0)) == names_[0];
}

std::string Cells::text(std::string_view column) const {
  const std::size_t at = position(column);
  std::string_view cell = at < width() ? record_->cell(at) : "";
  if (cell.starts_with('\'') && cell.find_first_of("=+-@") == 1) cell.remove_prefix(1);
  return std::string(cell);
}

bool Cells::flag(std::string_view column) const {
  const std::string cell = lower(text(column));
  if (is_yes(cell)) return true;
  if (cell.empty() || cell == "no" || cell == "false" || cell == "0") return false;
  fail(fmt::format("{} is '{}', and neither yes nor no", column, cell));
}

std::optional<double> Cells::number(std::string_view column) {
  const std::string cell = text(column);
  if (cell.empty()) return std::nullopt;
  std::string digits = cell;
  if (const std::size_t at = cell.find_last_of(".,"); at != std::string::npos) {
    const char other = cell[at] == '.' ? ',' : '.';
    digits[at] = '.';
    if (groups_thousands(cell.substr(0, at), other)) {
      std::string whole = cell.substr(0, at);
      std::erase(whole, other);
      digits.replace(0, at, whole);
    }
    if (decimal_mark_ == other) {
      fail(
          fmt::format("'{}' and '{}' above it differ in their decimal mark, so one may group "
                      "thousands: save the numbers without grouping",
                      cell, first_marked_));
    }
    if (decimal_mark_ == 0) first_marked_ = cell;
    decimal_mark_ = cell[at];
  }
  return parse(column, digits);
}

std::optional<double> Cells::count(std::string_view column) {
  std::string digits = text(column);
  for (const char mark : {',', '.'}) {
    if (mark == decimal_mark_ || !groups_thousands(digits, mark)) continue;
    std::erase(digits, mark);
    return parse(column, digits);
  }
  return number(column);
}

double Cells::parse(std::string_view column, const std::string& digits) const {
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (stop != end || error != std::errc() || !std::isfinite(value) || value < 0) {
    fail(fmt::format("{} is '{}', which is no number from 0 up", column, text(column)));
  }
  return value;
}

void Cells::fail(const std::string& cause) const {
  throw UsageError(fmt::format("line {}: {}", record_->line, cause));
}

}  // namespace oclperf::reports
