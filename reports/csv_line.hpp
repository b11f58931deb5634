// One line of a CSV for spreadsheets, built cell by cell beside the names of its columns.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oclperf::reports {

/// `1.5` between commas; or `1,5` between semicolons, after a byte order mark.
enum class Decimal { point, comma };

class CsvLine {
 public:
  /// What a workbook needs: nothing for an empty cell, a number, or text.
  using Value = std::variant<std::monostate, double, std::string>;
  struct Cell {
    std::string column;
    Value value;
  };

  explicit CsvLine(Decimal decimal) : decimal_(decimal) {}

  /// A spreadsheet would run a cell that starts with = + - or @; an apostrophe keeps it text.
  /// It is quoted if it holds any of `separators`.
  void text(std::string_view column, std::string_view value, const char* separators = ",;");
  void flag(std::string_view column, bool value);
  void count(std::string_view column, std::optional<std::uint64_t> value);
  void number(std::string_view column, std::optional<double> value);
  /// With three decimals.
  void fixed(std::string_view column, std::optional<double> value);

  /// The first line of a file of such lines.
  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string cells() const { return cells_ + '\n'; }
  [[nodiscard]] const std::vector<Cell>& values() const { return values_; }

 private:
  void add_number(std::string_view column, std::optional<double> value, bool three_decimals);
  void add(std::string_view column, std::string_view cell, Value value);

  Decimal decimal_;
  std::string columns_;
  std::string cells_;
  std::vector<Cell> values_;
};

/// The lines of one table. `header` is any line with its columns.
struct Lines {
  CsvLine header;
  std::function<void(const std::function<void(const CsvLine&)>&)> for_each;

  [[nodiscard]] std::string csv() const;
};

}  // namespace oclperf::reports
