// The cells of a table that a spreadsheet may have saved: columns by name, numbers in any locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/support/table.hpp"

namespace oclperf::reports {

/// In lower case, with only its letters and digits: `GPU (ms)` and `gpu_ms` are both `gpums`.
std::string plain_name(std::string_view name);

bool has_column(const Record& header, std::string_view name);

class Cells {
 public:
  explicit Cells(const Record& header);

  /// Makes `record` the one that the other members read. It must outlive those calls.
  void move_to(const Record& record) { record_ = &record; }

  [[nodiscard]] bool has(std::string_view column) const { return position(column) < width(); }
  [[nodiscard]] std::size_t position(std::string_view column) const;
  /// How many cells the record has beyond the header's last, not counting empty ones at its end.
  [[nodiscard]] std::size_t surplus() const;
  [[nodiscard]] bool repeats_header() const;

  /// Without the apostrophe that keeps a formula text. Empty if there is no such column.
  [[nodiscard]] std::string text(std::string_view column) const;
  /// `yes`, `true` or `1`.
  [[nodiscard]] bool flag(std::string_view column) const;
  /// With a decimal point or comma, but the same one in the whole table; none for an empty cell.
  std::optional<double> number(std::string_view column);
  /// A whole number, perhaps with its thousands grouped.
  std::optional<double> count(std::string_view column);

  /// Throws UsageError with the record's line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  [[nodiscard]] std::size_t width() const { return names_.size(); }
  [[nodiscard]] double parse(std::string_view column, const std::string& digits) const;

  std::vector<std::string> names_;
  const Record* record_ = nullptr;
  char decimal_mark_ = 0;
  std::string first_marked_;  ///< the cell that showed it
};

}  // namespace oclperf::reports
