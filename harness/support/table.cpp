#include "harness/support/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::size_t max_cells = 16384;  // as in a spreadsheet
constexpr std::size_t max_records = 200000;

/// Gives the rows that are not blank, one at a time.
class RecordReader {
 public:
  RecordReader(std::string_view text, char separator) : rest_(text) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, separator);
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  ~RecordReader() { csv_free(&parser_); }

  std::optional<Record> next() {
    ready_ = false;
    while (!ready_ && !rest_.empty()) {
      if (!inside_) record_ = {line_ + 1, {}};
      std::size_t length = std::min(rest_.find_first_of("\r\n"), rest_.size());
      const std::string_view line = rest_.substr(0, length);
      length += rest_.substr(length).starts_with("\r\n") ? 2 : 1;
      rest_.remove_prefix(std::min(length, rest_.size()));
      ++line_;
      inside_ = inside_ || line.find_first_not_of(' ') != std::string_view::npos;
      csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
      csv_parse(&parser_, "\n", 1, add_cell, end_row, this);
    }
    if (!ready_) return std::nullopt;
    return std::move(record_);
  }

  /// The line of a row whose quote is still open; 0 if there is none.
  [[nodiscard]] int open_line() const { return inside_ ? record_.line : 0; }

 private:
  static void add_cell(void* data, std::size_t size, void* self) {
    std::vector<std::string>& cells = static_cast<RecordReader*>(self)->record_.cells;
    if (cells.size() > max_cells) return;
    std::string text(std::string_view(static_cast<char*>(data), size));
    constexpr std::string_view no_break_space = "\u00A0";
    for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;) {
      text.replace(at, no_break_space.size(), "  ");
    }
    cells.push_back(trim(text));
  }
  static void end_row(int /*terminator*/, void* self) {
    auto& reader = *static_cast<RecordReader*>(self);
    reader.inside_ = false;
    reader.ready_ = !std::ranges::all_of(reader.record_.cells, &std::string::empty);
  }

  csv_parser parser_{};
  std::string_view rest_;
  int line_ = 0;
  bool inside_ = false;
  bool ready_ = false;
  Record record_;
};

}  // namespace

std::string_view Record::cell(std::size_t column) const {
  return column < cells.size() ? cells[column] : std::string_view();
}

std::size_t Record::find(std::string_view text) const {
  const auto same = [&](const std::string& each) { return same_ignoring_case(each, text); };
  const auto found = std::ranges::find_if(cells, same);
  return found == cells.end() ? std::string::npos : found - cells.begin();
}

std::optional<Table> find_table(std::string_view text,
                                const std::function<bool(const Record&)>& is_header) {
  constexpr int rows_searched = 100;
  for (const char separator : {',', ';', '\t'}) {
    RecordReader reader(text, separator);
    for (int row = 0; row < rows_searched; ++row) {
      auto header = reader.next();
      if (!header) break;
      if (!is_header(*header)) continue;
      Table table{separator, std::move(*header), {}};
      std::size_t cells = 0;
      while (auto record = reader.next()) {
        cells += record->cells.size();
        if (record->cells.size() > max_cells || table.records.size() == max_records ||
            cells > 64 * max_records) {
          throw UsageError(
              fmt::format("line {}: a table may have {} rows, {} columns and {} cells at most",
                          record->line, max_records, max_cells, 64 * max_records));
        }
        table.records.push_back(std::move(*record));
      }
      if (reader.open_line() == 0) return table;
      throw UsageError(fmt::format("line {}: a quote is never closed", reader.open_line()));
    }
  }
  return std::nullopt;
}

}  // namespace oclperf
