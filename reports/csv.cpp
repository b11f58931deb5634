#include "reports/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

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
CsvLine line_of(const Results& results, const Row& row, Decimal decimal) {
  const DeviceInfo& device = results.environment.device;
  CsvLine line(decimal);
  line.text("label", results.label);
  line.text("date", results.date);
  line.text("device", device.name);
  line.text("device_type", device.is_gpu() || device.type.empty()
                               ? device.type
                               : device.type + " (no GPU was measured)");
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
  line.count("rounds", row.rounds_run > 0 ? std::optional(row.rounds_run) : std::nullopt);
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
  line.number("streamed_ms", row.median_ms(phase::streamed));
  const double streamed_ms = row.median_ms(phase::streamed).value_or(0);
  line.number("streamed_fps", streamed_ms > 0 ? std::optional(1000 / streamed_ms) : std::nullopt);
  const Limit limit = row.limit.value_or(Limit());
  line.count("bytes",
             row.limit ? std::optional(std::llround(std::min(limit.bytes, 1e18))) : std::nullopt);
  line.number("gb_per_s", row.gigabytes_per_second());
  line.number("limit_ms", limit.ms > 0 ? std::optional(limit.ms) : std::nullopt);
  line.number("share_of_limit", row.share_of_limit());
  line.text("bound", limit.bound);
  line.text("fits_cache", limit.ms <= 0 ? "" : limit.fits_cache ? "yes" : "no");
  line.text("tuning", describe(row.tuning));
  return line;
}

}  // namespace

std::string format_csv(std::span<const Results> runs, Decimal decimal) {
  std::string text = line_of({}, {}, decimal).header();
  for (const Results& results : runs) {
    for (const Row& row : results.rows) text += line_of(results, row, decimal).cells();
  }
  return text;
}

std::string format_csv(const Results& results, Decimal decimal) {
  return format_csv(std::span(&results, 1), decimal);
}

}  // namespace oclperf::reports
