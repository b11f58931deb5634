#include "reports/workbook/workbook.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <memory>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace oclperf::reports {
namespace {

void require_written(lxw_error error) {
  if (error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
    throw UsageError("a sheet holds 1,048,576 rows at most: write a CSV");
  if (error != LXW_NO_ERROR)
    throw OutputError(fmt::format("cannot write the workbook: {}", lxw_strerror(error)));
}

/// Filled from top to bottom, since the library keeps only one line in memory.
class Sheet {
 public:
  Sheet(lxw_workbook* book, const char* name)
      : sheet_(workbook_add_worksheet(book, name)), bold_(workbook_add_format(book)) {
    if (sheet_ == nullptr) require_written(LXW_ERROR_CREATING_TMPFILE);
    format_set_bold(bold_);
  }

  [[nodiscard]] lxw_worksheet* get() const { return sheet_; }
  [[nodiscard]] lxw_row_t lines() const { return line_; }

  void add_text(const std::string& text, bool bold = false) {
    write_text(0, one_line(text), bold);
    ++line_;
  }

  void add_header(const CsvLine& line) {
    for (lxw_col_t column = 0; const CsvLine::Cell& cell : line.values()) {
      write_text(column, cell.column, true);
      widen(column++, cell.column.size() + 3);
    }
    ++line_;
  }

  void add(const CsvLine& line) {
    for (lxw_col_t column = 0; const CsvLine::Cell& cell : line.values()) {
      if (const auto* text = std::get_if<std::string>(&cell.value)) {
        write_text(column, *text, false);
        widen(column, text->size() + 1);
      }
      if (const auto* number = std::get_if<double>(&cell.value))
        require_written(worksheet_write_number(sheet_, line_, column, *number, nullptr));
      ++column;
    }
    ++line_;
  }

  void fit_columns() {
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const auto column = static_cast<lxw_col_t>(i);
      worksheet_set_column(sheet_, column, column, static_cast<double>(widths_[i]), nullptr);
    }
  }

  /// With a frozen header and a filter.
  void add_table(const Lines& table) {
    add_header(table.header);
    table.for_each([&](const CsvLine& line) { add(line); });
    worksheet_freeze_panes(sheet_, 1, 0);
    worksheet_autofilter(sheet_, 0, 0, line_ - 1, static_cast<lxw_col_t>(widths_.size() - 1));
    fit_columns();
  }

 private:
  void write_text(lxw_col_t column, const std::string& text, bool bold) {
    constexpr std::size_t cell_limit = 32000;
    // The format reads _x0041_ as A, unless its underscore is spelt out in the same way.
    std::string plain;
    for (std::size_t i = 0; i < text.size() && plain.size() < cell_limit; ++i) {
      const bool escapes =
          text.compare(i, 2, "_x") == 0 && i + 6 < text.size() && text[i + 6] == '_';
      plain += escapes ? "_x005F_" : std::string(1, text[i]);
    }
    require_written(worksheet_write_string(sheet_, line_, column, valid_utf8(plain).c_str(),
                                           bold ? bold_ : nullptr));
  }

  void widen(std::size_t column, std::size_t letters) {
    widths_.resize(std::max(widths_.size(), column + 1));
    widths_[column] = std::clamp<std::size_t>(std::max(widths_[column], letters), 11, 64);
  }

  lxw_worksheet* sheet_;
  lxw_format* bold_;
  lxw_row_t line_ = 0;
  std::vector<std::size_t> widths_;
};

/// Of the table that begins at line `header` and ends the sheet so far.
void add_chart(lxw_workbook* book, const Sheet& sheet, lxw_row_t header, const Workbook& workbook) {
  lxw_chart* chart =
      workbook_add_chart(book, workbook.as_lines ? LXW_CHART_LINE : LXW_CHART_COLUMN);
  const auto columns = static_cast<lxw_col_t>(workbook.charted.front().values().size());
  const lxw_row_t last = header + static_cast<lxw_row_t>(workbook.charted.size());
  for (lxw_col_t column = 1; column < columns; ++column) {
    lxw_chart_series* series = chart_add_series(chart, nullptr, nullptr);
    chart_series_set_name_range(series, "Summary", header, column);
    chart_series_set_categories(series, "Summary", header + 1, 0, last, 0);
    chart_series_set_values(series, "Summary", header + 1, column, last, column);
  }
  chart_title_set_name(chart, workbook.chart_title.c_str());
  chart_legend_set_position(chart, columns > 2 ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
  if (!workbook.as_lines) chart_axis_set_min(chart->y_axis, 0);
  lxw_chart_options options{};
  options.x_scale = 1.7;
  options.y_scale = 1.3;
  require_written(worksheet_insert_chart_opt(sheet.get(), 2, 0, chart, &options));
}

void add_summary(lxw_workbook* book, const Workbook& workbook) {
  constexpr int chart_lines = 21;
  Sheet sheet(book, "Summary");
  sheet.add_text(workbook.title, true);
  for (int line = 0; line < (workbook.charted.empty() ? 1 : chart_lines); ++line)
    sheet.add_text("");
  for (const std::string& sentence : workbook.sentences) sheet.add_text(sentence);
  if (workbook.charted.empty()) return;
  sheet.add_text("");
  const lxw_row_t header = sheet.lines();
  sheet.add_header(workbook.charted.front());
  for (const CsvLine& line : workbook.charted) sheet.add(line);
  sheet.fit_columns();
  add_chart(book, sheet, header, workbook);
}

}  // namespace

CsvLine fact_line(const std::string& run, const std::string& name, const std::string& value) {
  CsvLine line(Decimal::point);
  line.text("run", run);
  line.text("name", name);
  line.text("value", value);
  return line;
}

std::string bytes_of(const Workbook& workbook) {
  // Debian 12's version of the library writes only to a path.
  const Descriptor memory(memfd_create("workbook", MFD_CLOEXEC));
  const std::string path = fmt::format("/proc/self/fd/{}", memory.get());
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> book(
      workbook_new_opt(path.c_str(), &options), workbook_close);
  if (!book) require_written(LXW_ERROR_MEMORY_MALLOC_FAILED);
  add_summary(book.get(), workbook);
  Sheet(book.get(), "Rows").add_table(workbook.rows);
  Sheet(book.get(), "Environment").add_table({fact_line({}, {}, {}), [&](const auto& take) {
                                                std::ranges::for_each(workbook.environment, take);
                                              }});
  require_written(workbook_close(book.release()));
  return read_file(path);
}

}  // namespace oclperf::reports
