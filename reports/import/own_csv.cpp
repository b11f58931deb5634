// Reads the CSV that reports/csv.cpp writes.

#include <fmt/chrono.h>

#include <algorithm>
#include <map>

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

template <class Whole>
Whole whole(std::optional<double> value) {
  constexpr Whole most = Whole{1} << (std::numeric_limits<Whole>::digits - 1);
  return static_cast<Whole>(std::min(value.value_or(0), static_cast<double>(most)));
}

/// Of `a=1 b=2`.
Params settings_in(const std::string& text) {
  Params params;
  for (const std::string& setting : split(text, ' ')) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) continue;
    params.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return params;
}

Params params_of(const Cells& cells) {
  Params params = settings_in(cells.text("params"));
  for (const char* axis : {"type", "size"}) {
    if (const auto value = cells.text(axis); !value.empty())
      params.emplace(params.begin(), axis, value);
  }
  return params;
}

Row row_of(Cells& cells) {
  Row row;
  row.id = cells.text("id");
  row.case_name = row.id.substr(0, row.id.find('/'));
  row.impl = row.id.substr(row.id.rfind('/') + 1);
  row.params = params_of(cells);
  const auto status = parse_status(cells.text("status"));
  if (!status) cells.fail(fmt::format("unknown status '{}'", cells.text("status")));
  row.status = *status;
  row.message = cells.text("message");
  for (const std::string key : phase::all_and_streamed) {
    if (const auto ms = cells.number(key + "_ms")) row.phases[key].median_ms = *ms;
  }
  row.per_frame = !cells.text("gpu_fps").empty();
  row.cpu_cores = cells.number("cpu_cores");
  if (const auto comparator = cells.text("comparator"); !comparator.empty()) {
    row.accuracy = {comparator,
                    cells.number("error").value_or(std::numeric_limits<double>::infinity()),
                    cells.number("tolerance").value_or(0)};
  }
  row.rounds_run = whole<int>(cells.count("rounds"));
  if (const auto launches = cells.count("launches")) {
    DeviceWork& work = row.device_work.emplace();
    work.launches = whole<int>(launches);
    work.hidden_transfer_bytes = whole<std::uint64_t>(cells.count("hidden_transfer_bytes"));
  }
  if (const auto bytes = cells.count("bytes")) {
    row.limit = {*bytes, 0, cells.number("limit_ms").value_or(0), lower(cells.text("bound")),
                 cells.flag("fits_cache")};
  }
  for (const auto& [name, value] : settings_in(cells.text("tuning"))) {
    row.tuning[name] = whole<int>(std::max(0.0, std::atof(value.c_str())));
  }
  row.host_work = cells.flag("host_work");
  row.known = cells.flag("known");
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
  return run;
}

/// A title, or a note that a user left between the runs.
bool is_remark(const Record& record, const Cells& cells) {
  const auto filled = std::ssize(record.cells) - std::ranges::count(record.cells, "");
  return filled == 1 && cells.text("id").find('/') == std::string::npos;
}

}  // namespace

bool is_own_header(const Record& record) {
  return has_column(record, "id") && has_column(record, "status") &&
         std::ranges::any_of(
             phase::all, [&](const std::string& key) { return has_column(record, key + "ms"); });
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
