#include "reports/compare/sensitivity.hpp"

#include <algorithm>

#include "harness/stats/descriptive.hpp"

namespace oclperf::reports {
namespace {

/// A row fails by its sharpest gated phase. Phases that the user named must all be sharp.
std::optional<double> row_detectable(const RowChange& row, bool phases_named) {
  std::vector<double> ratios;
  for (const PhaseChange& change : row.phases) {
    if (change.gated) ratios.push_back(change.detectable);
  }
  if (ratios.empty()) return std::nullopt;
  return phases_named ? std::ranges::max(ratios) : std::ranges::min(ratios);
}

}  // namespace

void rate_sensitivity(const CompareOptions& options, Comparison& comparison) {
  comparison.must_detect_percent = options.must_detect_percent;
  std::vector<double> ratios;
  std::vector<std::string> too_blunt;
  for (const RowChange& row : comparison.rows) {
    if (row.old_status != Status::ok || row.new_status != Status::ok) continue;
    const std::optional<double> ratio = row_detectable(row, !options.phases.empty());
    if (ratio) ratios.push_back(*ratio);
    if (!ratio || *ratio > 1 + options.must_detect_percent / 100) too_blunt.push_back(row.id);
  }
  if (ratios.empty()) {
    too_blunt.resize(comparison.rows.size());
    std::ranges::transform(comparison.rows, too_blunt.begin(), &RowChange::id);
  } else {
    comparison.detectable = stats::median(ratios);
    comparison.worst_detectable = std::ranges::max(ratios);
  }
  if (options.must_detect_percent > 0) comparison.too_blunt = std::move(too_blunt);
}

}  // namespace oclperf::reports
