#include "reports/compare/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string ratio_digits(double ratio) {
  if (ratio >= 1e4 || ratio < 1e-4) return fmt::format("{:.0e}", ratio);
  return ratio >= 0.1 && ratio < 10 ? fmt::format("{:.2f}", ratio) : three_digits(ratio);
}

}  // namespace

std::string ratio_text(const PhaseChange& change) {
  if (!change.interval) return ratio_digits(change.ratio) + "x";
  return fmt::format("{}x ({}-{})", ratio_digits(change.ratio), ratio_digits(change.interval->low),
                     ratio_digits(change.interval->high));
}

std::string slowdown_text(double ratio) {
  if (ratio >= 2) return ratio_digits(ratio) + " times";
  return fmt::format("{:.0f}%", std::ceil(100 * (ratio - 1) - 1e-9));
}

std::string row_notes(const RowChange& row) {
  std::vector<std::string> notes = row.notes;
  const PhaseChange* deciding = row.deciding_phase();
  if (row.verdict == Verdict::inconclusive && deciding != nullptr) {
    notes.push_back(fmt::format("{} could have shown a slowdown of {}", deciding->key,
                                slowdown_text(deciding->detectable)));
  }
  return one_line(join(notes, "; "));
}

std::string counts_text(const Comparison& comparison) {
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : comparison.counts()) {
    const bool always = verdict <= Verdict::improved || verdict == Verdict::same;
    if (count > 0 || always) parts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  }
  return fmt::format("{}: {}", counted(comparison.rows.size(), "row"), join(parts, ", "));
}

std::string gate_text(const Comparison& comparison) {
  const auto known = std::ranges::count(comparison.rows, true, &RowChange::known);
  const std::string beyond =
      fmt::format("by more than {:g}%{}", comparison.threshold_percent,
                  known > 0 ? fmt::format(", apart from {} on the known list", known) : "");
  const auto failing = std::ranges::count_if(comparison.rows, &RowChange::fails_gate);
  if (failing == 0) return "PASS: no row broke, or was shown to be slower " + beyond;
  return fmt::format("FAIL: {} broke or got slower {}", counted(failing, "row"), beyond);
}

}  // namespace oclperf::reports
