// Reads the CSV that reports/csv.cpp writes.

#include <fmt/chrono.h>

#include <algorithm>
#include <map>

#include "harness/results/columns.hpp"
#include "harness/results/phases.hpp"
#include "harness/support/text.hpp"
#include "reports/import/cells.hpp"
#include "reports/import/formats.hpp"

namespace oclperf::reports {
namespace {

/// Undoes the spellings that a spreadsheet gives a date, where they can mean only one day.
std::string iso_date(const std::string& text) {
  for (const char* spelling : {"%Y-%m-%d %H:%M:%S", "%Y/%m/%d %H:%M:%S", "%d.%m.%Y %H:%M:%S"}) {
    std::tm time{};
    const char* rest = strptime(text.c_str(), spelling, &time);
    if (rest != nullptr && *rest == '\0') return fmt::format("{:%FT%TZ}", time);
  }
  return text;
}

/// A cell, parsed as the kind of value that `example` is.
Column::Value cell_like(const Column::Value& example, const std::string& name, Cells& cells) {
  if (std::holds_alternative<std::string>(example)) return cells.text(name);
  if (std::holds_alternative<bool>(example)) return cells.flag(name);
  if (std::holds_alternative<Column::Number>(example)) return cells.number(name);
  const auto count = cells.count(name);
  return count ? Column::Count(static_cast<std::uint64_t>(std::min(*count, 0x1p63)))
               : Column::Count();
}

Row row_of(Cells& cells) {
  static const Results no_run;
  Row row;
  const auto status = parse_status(cells.text("status"));
  if (!status) cells.fail(fmt::format("unknown status '{}'", cells.text("status")));
  row.status = *status;
  for (const Column& column : column_table()) {
    if (column.set) column.set(row, cell_like(column.get(no_run, row), column.name, cells));
  }
  return row;
}

Results run_of(const Cells& cells) {
  Results run;
  run.imported_from = origin::own_csv;
  run.complete = true;
  run.label = cells.text("label");
  run.date = iso_date(cells.text("date"));
  DeviceInfo& device = run.environment.device;
  device.name = cells.text("device");
  device.type = lower(split(cells.text("device_type"), ' ').front());
  device.driver_version = cells.text("driver");
  device.card_id = lower(cells.text("card_id"));
  run.environment.os.host_id = lower(cells.text("host_id"));
  if (lower(cells.text("kernel_clock")) == kernel_clocks::busy)
    run.kernel_clock = kernel_clocks::busy;
  return run;
}

/// A title, a note that a user left between the runs, or a spreadsheet's totals in any language: it
/// has neither an id nor a status. A row that ends before that column is cut short.
bool is_remark(const Record& record, const Cells& cells) {
  if (cells.text("id").find('/') != std::string::npos) return false;
  const auto filled = std::ssize(record.cells) - std::ranges::count(record.cells, "");
  const bool ends_early = record.cells.size() <= cells.position("status");
  return filled == 1 || (!ends_early && !parse_status(cells.text("status")));
}

}  // namespace

bool is_own_header(const Record& record) {
  return has_column(record, "id") && has_column(record, "status") &&
         std::ranges::any_of(
             phase_keys(), [&](const std::string& key) { return has_column(record, key + "ms"); });
}

std::vector<Results> read_own_csv(const Table& table) {
  std::vector<Results> runs;
  std::map<std::vector<std::string>, std::size_t> positions;
  Cells cells(table.header);
  for (const Record& record : table.records) {
    cells.move_to(record);
    if (cells.repeats_header() || is_remark(record, cells)) continue;
    if (cells.surplus() > 0) {
      cells.fail("more cells than the header has: a decimal comma needs quotes, or ; as separator");
    }
    if (cells.text(cells.has("complete") ? "complete" : "status").empty()) {
      cells.fail("the row is cut short");
    }
    if (cells.text("id").empty()) cells.fail("the row has no id");
    Results run = run_of(cells);
    const DeviceInfo& device = run.environment.device;
    const auto [position, is_new] = positions.try_emplace(
        {run.label, run.date, device.name, device.driver_version}, runs.size());
    if (is_new) runs.push_back(std::move(run));
    Results& results = runs[position->second];
    results.rows.push_back(row_of(cells));
    if (cells.has("complete") && !cells.flag("complete")) results.complete = false;
  }
  return runs;
}

}  // namespace oclperf::reports
