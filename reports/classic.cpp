// Writes the CSV of OpenCV's 2013 benchmark.

#include <fmt/core.h>

#include <algorithm>

#include "harness/stats/descriptive.hpp"
#include "harness/support/pattern.hpp"
#include "harness/support/text.hpp"
#include "reports/exports.hpp"
#include "reports/import/formats.hpp"
#include "reports/summary.hpp"

namespace oclperf::reports {
namespace {

/// `1000x1000; CV_8UC1; ksize=3; impl=native`, which the reader maps back to the row's id.
std::string description_of(const Row& row) {
  if (row.impl == unmapped_impl) return row.param("description");
  std::vector<std::string> parts = split(row.workload_id(), '/');
  parts.erase(parts.begin());
  for (std::string& part : parts) {
    if (part.starts_with("size=")) part.erase(0, 5);
    if (part.starts_with("type=")) part.replace(0, 5, "CV_");
  }
  if (row.impl != "opencv") parts.push_back("impl=" + row.impl);
  return join(parts, "; ");
}

CsvLine line_of(const Row& row, bool named, Decimal decimal) {
  static const Pattern starts_formula = compile_pattern(R"(;\s*[-=+@])");
  CsvLine line(decimal);
  line.text("NAME", named ? row.case_name : "");
  // Between commas, descriptions were never quoted. A spreadsheet may also split at their
  // semicolons, so one that could start a formula there is.
  const std::string description = description_of(row);
  const bool plain = decimal == Decimal::point && !starts_formula(description);
  line.text("DESCRIPTION", description, plain ? "," : ",;");
  line.text("ACCURACY", row.status == Status::ok ? "Pass" : "Fail");
  line.fixed("CPU (ms)", row.median_ms(phase::cpu));
  line.fixed("GPU (ms)", row.median_ms(phase::gpu));
  line.fixed("SPEEDUP", row.speedup(phase::gpu));
  line.fixed("GPUTOTAL (ms)", row.median_ms(phase::gpu_total));
  line.fixed("TOTALSPEEDUP", row.speedup(phase::gpu_total));
  std::optional<double> least, most, deviation;
  if (const auto gpu = row.phases.find(phase::gpu);
      gpu != row.phases.end() && !gpu->second.rounds.empty()) {
    const std::vector<RoundTimes>& rounds = gpu->second.rounds;
    least = std::ranges::min(rounds, {}, &RoundTimes::min_ms).min_ms;
    most = std::ranges::max(rounds, {}, &RoundTimes::max_ms).max_ms;
    deviation = rounds.size() > 1 ? stats::standard_deviation(gpu->second.round_medians_ms())
                                  : rounds[0].stddev_ms;
  }
  line.fixed("GPU Min (ms)", least);
  line.fixed("GPU Max (ms)", most);
  line.fixed(" Standard deviation (ms)", deviation);
  return line;
}

std::string footer(const char* title, const SpeedupSummary& summary, Decimal decimal) {
  if (summary.rows == 0) return {};
  std::string text = fmt::format("Average {} speedup: {:.3f}\n", title, summary.geometric_mean);
  for (const auto& [band, count] : {std::pair("exceeded", summary.above),
                                    {"passed", summary.between},
                                    {"failed", summary.below}}) {
    text += fmt::format("{}: {} ({:.3f}%)\n", band, count, 100.0 * count / summary.rows);
  }
  if (decimal == Decimal::comma) std::ranges::replace(text, '.', ',');
  return text;
}

}  // namespace

std::string format_classic(const Results& results, Decimal decimal) {
  std::string text = line_of({}, false, decimal).header();
  std::string name;
  for (const Row& row : results.rows) {
    if (row.status == Status::skipped || row.status == Status::fallback) continue;
    text += line_of(row, std::exchange(name, row.case_name) != row.case_name, decimal).cells();
  }
  return text + '\n' + footer("GPU", summarise_speedups(results, phase::gpu), decimal) +
         footer("GPUTOTAL", summarise_speedups(results, phase::gpu_total), decimal);
}

}  // namespace oclperf::reports
