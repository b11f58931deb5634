// A comparison for a terminal, 100 columns wide.

#include <fmt/core.h>

#include "harness/support/text.hpp"
#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string preamble(const Comparison& comparison) {
  std::string text;
  for (const std::string& run : comparison.old_runs) text += wrapped("Old      ", run);
  text += wrapped("New      ", comparison.new_run);
  for (const auto& [what, old_value, new_value] : comparison.differences) {
    text += wrapped("Differs  ", fmt::format("{}: {} -> {}", what, old_value, new_value));
  }
  for (const std::string& warning : comparison.warnings) text += wrapped("Warning  ", warning);
  return text;
}

std::string row_lines(const RowChange& row, Paint paint) {
  const std::string indent(13, ' ');
  const Tone tone = row.fails_gate()                   ? Tone::bad
                    : row.verdict == Verdict::improved ? Tone::good
                                                       : Tone::plain;
  std::string text = paint(tone, fmt::format("{:<13}", to_string(row.verdict))) +
                     wrapped(indent, row.id).substr(indent.size());
  std::string ratios;
  for (const PhaseChange& change : row.phases) {
    if (!change.gated) continue;
    const std::string cell = change.key + " " + ratio_text(change);
    if (indent.size() + ratios.size() + cell.size() > 100)
      text += indent + trim(std::exchange(ratios, "")) + '\n';
    ratios += fmt::format("{:<27} ", cell);
  }
  if (!ratios.empty()) text += indent + trim(ratios) + '\n';
  if (const std::string notes = row_notes(row); !notes.empty()) text += wrapped(indent, notes);
  return text;
}

std::string phase_summaries(const Comparison& comparison) {
  if (comparison.phases.empty()) return {};
  std::string text = fmt::format("{:<26}{:>6}{:>16}   {}\n", "phase", "rows", "geometric mean",
                                 "smallest slowdown that the median row could show");
  for (const PhaseSummary& summary : comparison.phases) {
    text +=
        fmt::format("{:<26}{:>6}{:>15.3f}x   {}\n", summary.key + (summary.gated ? " (gated)" : ""),
                    summary.rows, summary.geometric_mean, slowdown_text(summary.detectable));
  }
  return text + '\n';
}

}  // namespace

std::string format_console(const Comparison& comparison, Paint paint) {
  std::string text = preamble(comparison) + '\n' + ratio_legend + '\n';
  for (const RowChange& row : comparison.rows) text += row_lines(row, paint);
  return text + '\n' + phase_summaries(comparison) + wrapped("", counts_text(comparison)) +
         wrapped("", gate_text(comparison));
}

}  // namespace oclperf::reports
