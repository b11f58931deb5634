#include "reports/compare/comparison.hpp"

#include <algorithm>
#include <array>

namespace oclperf::reports {

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 8> names{"broke", "regressed", "inconclusive", "improved",
                                                  "fixed", "added",     "removed",      "same"};
  return names.at(static_cast<std::size_t>(verdict));
}

const PhaseChange* RowChange::phase(std::string_view key) const {
  const auto found = std::ranges::find(phases, key, &PhaseChange::key);
  return found == phases.end() ? nullptr : &*found;
}

const PhaseChange* RowChange::deciding_phase() const {
  const PhaseChange* deciding = nullptr;
  for (const PhaseChange& each : phases) {
    if (!each.gated || each.verdict != verdict) continue;
    const bool further =
        deciding == nullptr || (each.ratio > deciding->ratio) != (verdict == Verdict::improved);
    if (further) deciding = &each;
  }
  return deciding;
}

bool RowChange::fails_gate() const {
  return verdict == Verdict::regressed || (verdict == Verdict::broke && !known);
}

std::map<Verdict, std::size_t> Comparison::counts() const {
  std::map<Verdict, std::size_t> counts;
  for (int i = 0; i <= static_cast<int>(Verdict::same); ++i) counts[static_cast<Verdict>(i)] = 0;
  for (const RowChange& row : rows) ++counts[row.verdict];
  return counts;
}

std::size_t Comparison::decided() const { return rows.size() - counts().at(Verdict::inconclusive); }

bool Comparison::has_failing_row() const {
  return std::ranges::any_of(rows, &RowChange::fails_gate);
}

bool Comparison::passes() const { return !has_failing_row() && too_blunt.empty(); }

}  // namespace oclperf::reports
