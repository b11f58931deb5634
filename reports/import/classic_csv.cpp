// Reads the CSV of OpenCV's 2013 OpenCL benchmark.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "harness/support/text.hpp"
#include "reports/import/cells.hpp"
#include "reports/import/classic_ids.hpp"
#include "reports/import/formats.hpp"

namespace oclperf::reports {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 3> time_columns{
    {{"CPU (ms)", phase::cpu}, {"GPU (ms)", phase::gpu}, {"GPUTOTAL (ms)", phase::gpu_total}}};

bool is_footer(const Record& record) {
  const std::string first = lower(record.cell(0));
  return first == "total" || first == "totals" || first == "sum" || first == "grand total" ||
         first == "average" || first.starts_with("average gpu") || first.starts_with("exceeded:") ||
         first.starts_with("passed:") || first.starts_with("failed:");
}

/// A description has semicolons of its own. Where those separate the cells, and nothing quoted
/// them, it has fallen into `surplus` more.
Record with_whole_description(Record record, std::size_t at, std::size_t surplus) {
  const auto first = record.cells.begin() + static_cast<std::ptrdiff_t>(at);
  const auto end = first + static_cast<std::ptrdiff_t>(surplus) + 1;
  *first = join({first, end}, "; ");
  record.cells.erase(first + 1, end);
  return record;
}

/// The table's rows, each with its cells under their columns.
std::vector<Record> classic_records(const Table& table) {
  std::vector<Record> records;
  Cells cells(table.header);
  for (const Record& record : table.records) {
    cells.move_to(record);
    if (is_footer(record)) continue;
    if (cells.repeats_header()) cells.fail("a second run begins: give each a file of its own");
    if (cells.surplus() > 0 && table.separator != ';') {
      cells.fail("more cells than the header has: a decimal comma needs quotes, or ; as separator");
    }
    records.push_back(
        cells.surplus() == 0
            ? record
            : with_whole_description(record, cells.position("DESCRIPTION"), cells.surplus()));
  }
  return records;
}

/// A run without a device may also have the device's columns, with every cell empty.
bool has_cpu_times_alone(const Cells& cells, const std::vector<Record>& records) {
  const auto is_blank_column = [&](const char* column) {
    const std::size_t at = cells.position(column);
    return !cells.has(column) || std::ranges::all_of(records, [&](const Record& record) {
      return at < record.cells.size() && record.cells[at].empty();
    });
  };
  return cells.has("CPU (ms)") && is_blank_column("GPU (ms)") && is_blank_column("GPUTOTAL (ms)");
}

void read_outcome(Cells& cells, bool cpu_alone, Row& row) {
  const std::string accuracy = lower(cells.text("ACCURACY"));
  if (accuracy != "pass" && accuracy != "fail" && !accuracy.empty()) {
    cells.fail(fmt::format("ACCURACY is '{}', and neither Pass nor Fail", cells.text("ACCURACY")));
  }
  row.status = accuracy == "fail" ? Status::inaccurate : Status::ok;
  if (row.status != Status::ok) row.message = "the classic benchmark's check failed";
  for (const auto& [column, key] : time_columns) {
    if (!cells.has(column) || (cpu_alone && key != std::string_view(phase::cpu))) continue;
    const auto ms = cells.number(column);
    if (!ms && row.status == Status::ok)
      cells.fail(fmt::format("the row is cut short: it has no {}", column));
    if (ms && (row.status == Status::ok || key == std::string_view(phase::cpu))) {
      row.phases[key].median_ms = *ms;
    }
  }
}

}  // namespace

bool is_classic_header(const Record& record) {
  return has_column(record, "NAME") && has_column(record, "DESCRIPTION") &&
         (has_column(record, "GPU (ms)") || has_column(record, "CPU (ms)"));
}

Results read_classic_csv(const Table& table, std::span<const Row> catalogue) {
  Results results;
  results.imported_from = origin::classic;
  results.complete = true;
  Cells cells(table.header);
  std::string name;
  std::map<std::string, int> seen;
  const std::vector<Record> records = classic_records(table);
  const bool cpu_alone = has_cpu_times_alone(cells, records);
  for (const Record& record : records) {
    cells.move_to(record);
    if (!cells.text("NAME").empty()) name = cells.text("NAME");
    if (name.empty()) cells.fail("the first row has no NAME");

    Row row = classic_row(name, cells.text("DESCRIPTION"), catalogue);
    // Some versions gave two workloads one description. Only the first can be ours.
    if (const int times = ++seen[lower(row.id)]; times > 1) {
      row = classic_row(name, fmt::format("{}; #{}", cells.text("DESCRIPTION"), times), {});
    }
    read_outcome(cells, cpu_alone, row);
    results.rows.push_back(std::move(row));
  }
  return results;
}

}  // namespace oclperf::reports
