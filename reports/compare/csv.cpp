// A comparison for spreadsheets: one line a row, with its deciding phase first and then each phase.

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"

namespace oclperf::reports {
namespace {

void add_ratio(CsvLine& line, const std::string& prefix, const PhaseChange* change) {
  const bool has_interval = change != nullptr && change->interval;
  line.number(prefix + "ratio", change != nullptr ? std::optional(change->ratio) : std::nullopt);
  line.number(prefix + "low", has_interval ? std::optional(change->interval->low) : std::nullopt);
  line.number(prefix + "high", has_interval ? std::optional(change->interval->high) : std::nullopt);
}

/// A new column goes at the end, so that formulas over older files keep working.
CsvLine line_of(const Comparison& comparison, const RowChange& row, Decimal decimal) {
  const auto figure = [](const PhaseChange* change, double PhaseChange::*member) {
    return change != nullptr ? std::optional(change->*member) : std::nullopt;
  };
  CsvLine line(decimal);
  const PhaseChange* deciding = row.deciding_phase();
  line.text("id", row.id);
  line.text("verdict", to_string(row.verdict));
  line.text("phase", deciding != nullptr ? deciding->key : "");
  add_ratio(line, "", deciding);
  line.number("detectable", figure(deciding, &PhaseChange::detectable));
  line.text("old_status", row.old_status ? to_string(*row.old_status) : "");
  line.text("new_status", row.new_status ? to_string(*row.new_status) : "");
  line.flag("known", row.known);
  line.text("where", join(row.where, " "));
  line.text("kernels", join(row.kernels, " "));
  line.text("notes", row_notes(row));
  constexpr int released = 1;  // the last edition whose phases stand before `old` and `new`
  const auto add_phase = [&](const std::string& key) {
    const PhaseChange* change = row.phase(key);
    line.number(key + "_old_ms", figure(change, &PhaseChange::old_ms));
    line.number(key + "_new_ms", figure(change, &PhaseChange::new_ms));
    add_ratio(line, key + "_", change);
    line.text(key + "_verdict", change != nullptr ? to_string(change->verdict) : "");
  };
  std::vector<PhaseInfo> phases(phase_table().begin(), phase_table().end());
  std::ranges::stable_sort(phases, {}, &PhaseInfo::edition);
  for (const PhaseInfo& info : phases) {
    if (info.edition <= released) add_phase(info.key);
  }
  line.text("old", join(comparison.old_runs, " + "));
  line.text("new", comparison.new_run);
  std::vector<std::string> gated;
  for (const PhaseChange& change : row.phases) {
    if (change.gated) gated.push_back(change.key);
  }
  line.text("gated", join(gated, " "));
  line.text("machine", comparison.machine);
  for (const PhaseInfo& info : phases) {
    if (info.edition > released) add_phase(info.key);
  }
  return line;
}

}  // namespace

Lines lines_of(const Comparison& comparison, Decimal decimal) {
  return {line_of(comparison, {}, decimal), [&comparison, decimal](const auto& take) {
            for (const RowChange& row : comparison.rows) take(line_of(comparison, row, decimal));
          }};
}

std::string format_csv(const Comparison& comparison, Decimal decimal) {
  return lines_of(comparison, decimal).csv();
}

}  // namespace oclperf::reports
