#include "reports/compare/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {

std::string ratio_text(const PhaseChange& change) {
  if (!change.interval) return ratio_digits(change.ratio) + "x";
  return fmt::format("{}x ({}-{})", ratio_digits(change.ratio), ratio_digits(change.interval->low),
                     ratio_digits(change.interval->high));
}

std::string phase_text(const PhaseChange& change) {
  return fmt::format("{} {}", ratio_text(change), to_string(change.verdict));
}

std::string mean_text(const PhaseSummary& summary) {
  const double mean = summary.geometric_mean;
  return mean < 0.1 ? ratio_digits(mean) : fmt::format("{:.3f}", mean);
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

std::string counts_text(const PhaseSummary& summary) {
  std::vector<std::string> parts;
  parts.reserve(summary.counts.size());
  for (const auto& [verdict, count] : summary.counts)
    parts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  return join(parts, ", ");
}

std::string machine_text(const std::string& signs, const Comparison& comparison) {
  if (signs.empty()) return {};
  const bool kernel_compares = std::ranges::any_of(comparison.rows, [](const RowChange& row) {
    const PhaseChange* kernel = row.phase(phase::kernel);
    return kernel != nullptr && kernel->gated &&
           std::ranges::count(row.phases, true, &PhaseChange::gated) == 1;
  });
  return fmt::format("The machine changed, not only the driver: {}. {}", signs,
                     kernel_compares
                         ? "The kernel phase gates. Those that depend on the host are not gated."
                         : "Only a change beyond what that could cause is called.");
}

std::vector<std::pair<std::string, std::string>> ceilings_lines(const Comparison& comparison) {
  if (!comparison.old_ceilings || !comparison.new_ceilings) return {};
  return {{"Old limits", describe_ceilings(*comparison.old_ceilings)},
          {"New limits", describe_ceilings(*comparison.new_ceilings)}};
}

std::string too_blunt_text(const Comparison& comparison) {
  return fmt::format("a slowdown of {:g}% could go unseen in {}: {}",
                     comparison.must_detect_percent, counted(comparison.too_blunt.size(), "row"),
                     some_of(comparison.too_blunt));
}

std::string gate_text(const Comparison& comparison) {
  std::string decided =
      fmt::format("{} of {} decided", comparison.decided(), counted(comparison.rows.size(), "row"));
  if (const auto known = std::ranges::count(comparison.rows, true, &RowChange::known); known > 0) {
    decided += fmt::format(", {} on the known list", known);
  }
  const std::string seen =
      comparison.detectable == 0
          ? "no times compared"
          : fmt::format("could have shown a slowdown of {}", slowdown_text(comparison.detectable));
  if (const auto failing = std::ranges::count_if(comparison.rows, &RowChange::fails_gate);
      failing > 0) {
    return fmt::format("FAIL: {} broke or got slower; {}; {}", counted(failing, "row"), decided,
                       seen);
  }
  const std::string worst = slowdown_text(comparison.worst_detectable);
  const bool rows_differ = worst != slowdown_text(comparison.detectable);
  return fmt::format("{}: {}; {}{}", comparison.passes() ? "PASS" : "TOO BLUNT", decided, seen,
                     rows_differ ? fmt::format(" (worst row: {})", worst) : "");
}

}  // namespace oclperf::reports
