// CSV as spreadsheets save it: with commas, semicolons or tabs, blank rows, and a title on top.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oclperf {

/// The trimmed cells of one row.
struct Record {
  int line = 0;  ///< where it starts, counted from 1
  std::vector<std::string> cells;

  /// Empty beyond the last cell.
  [[nodiscard]] std::string_view cell(std::size_t column) const;

  /// The first cell with this text, in any letter case; npos if there is none.
  [[nodiscard]] std::size_t find(std::string_view text) const;
  [[nodiscard]] bool has(std::string_view text) const { return find(text) < cells.size(); }
};

struct Table {
  char separator = ',';
  Record header;
  std::vector<Record> records;  ///< those below the header that are not blank
};

/// The table under the first of a text's first hundred rows that `is_header` accepts, with any of
/// the separators; none if there is no such row. Throws UsageError for a quote that never closes.
std::optional<Table> find_table(std::string_view text,
                                const std::function<bool(const Record&)>& is_header);

}  // namespace oclperf
