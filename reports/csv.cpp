#include "reports/csv.hpp"

#include <fmt/core.h>

#include <cmath>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// A spreadsheet would run a cell that starts with = + - or @; an apostrophe keeps it text.
std::string text_cell(std::string_view raw) {
  std::string text = one_line(raw);
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// The cells of one line, and the names of their columns.
struct Line {
  void text(std::string column, std::string_view value) {
    add(std::move(column), text_cell(value));
  }
  void flag(std::string column, bool value) { add(std::move(column), value ? "yes" : "no"); }
  void count(std::string column, std::optional<std::uint64_t> value) {
    add(std::move(column), value ? std::to_string(*value) : "");
  }
  void number(std::string column, std::optional<double> value) {
    add(std::move(column), value && std::isfinite(*value) ? fmt::format("{:.6g}", *value) : "");
  }
  void add(std::string column, std::string cell) {
    columns.push_back(std::move(column));
    cells.push_back(std::move(cell));
  }

  std::vector<std::string> columns;
  std::vector<std::string> cells;
};

template <class Record, class Field>
std::optional<Field> field(const std::optional<Record>& record, Field Record::*member) {
  if (!record) return std::nullopt;
  return *record.*member;
}

std::string other_params(const Row& row) {
  std::vector<std::string> parts;
  for (const auto& [axis, value] : row.params) {
    if (axis != "size" && axis != "type") parts.push_back(fmt::format("{}={}", axis, value));
  }
  return join(parts, " ");
}

/// A new column goes at the end, so that formulas over older files keep working.
Line line_of(const Results& results, const Row& row) {
  const DeviceInfo& device = results.environment.device;
  Line line;
  line.text("label", results.label);
  line.text("date", results.date);
  line.text("device", device.name);
  line.text("device_type", device.is_gpu() ? "gpu" : device.type + " (no GPU was measured)");
  line.text("driver", device.driver_version);
  line.text("id", row.id);
  line.text("case", row.case_name);
  line.text("size", row.param("size"));
  line.text("type", row.param("type"));
  line.text("params", other_params(row));
  line.text("impl", row.impl);
  line.text("status", to_string(row.status));
  for (const std::string key : phase::all) line.number(key + "_ms", row.median_ms(key));
  line.number("speedup", row.speedup(phase::gpu));
  line.number("total_speedup", row.speedup(phase::gpu_total));
  line.number("pinned_speedup", row.speedup(phase::gpu_total_pinned));
  for (const std::string key : {phase::gpu, phase::gpu_total, phase::gpu_total_pinned}) {
    line.number(key + "_fps", row.frames_per_second(key));
  }
  line.count("rounds", row.rounds_run);
  line.number("cpu_cores", row.cpu_cores);
  line.text("comparator", field(row.accuracy, &Accuracy::comparator).value_or(""));
  line.number("error", field(row.accuracy, &Accuracy::error));
  line.number("tolerance", field(row.accuracy, &Accuracy::tolerance));
  line.count("launches", field(row.device_work, &DeviceWork::launches));
  line.count("hidden_transfer_bytes", field(row.device_work, &DeviceWork::hidden_transfer_bytes));
  line.flag("host_work", row.host_work);
  line.flag("known", row.known);
  line.flag("complete", results.complete);
  line.text("message", failure_message(row));
  return line;
}

}  // namespace

std::string format_csv(const Results& results) {
  std::string text = join(line_of(results, Row()).columns, ",") + '\n';
  for (const Row& row : results.rows) text += join(line_of(results, row).cells, ",") + '\n';
  return text;
}

}  // namespace oclperf::reports
