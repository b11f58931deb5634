// A comparison for a terminal, 100 columns wide.

#include <fmt/core.h>

#include "harness/support/text.hpp"
#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/wording.hpp"

#include <algorithm>

namespace oclperf::reports {
namespace {

std::string preamble(const Comparison& comparison) {
  std::string text = comparison.machine.empty() ? "" : wrapped("Machine  ", comparison.machine);
  for (const std::string& run : comparison.old_runs) text += wrapped("Old      ", run);
  text += wrapped("New      ", comparison.new_run);
  for (const auto& [what, old_value, new_value] : comparison.differences) {
    text += wrapped("Differs  ", fmt::format("{}: {} -> {}", what, old_value, new_value));
  }
  for (const auto& [title, line] : ceilings_lines(comparison)) {
    text += wrapped("Limits   ", fmt::format("{}: {}", lower(title.substr(0, 3)), line));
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
  std::string verdicts;  // under the ratios, where a phase says something else than the row
  const auto end_line = [&] {
    for (std::string* line : {&ratios, &verdicts}) {
      if (!trim(*line).empty())
        text += indent + line->substr(0, line->find_last_not_of(' ') + 1) + '\n';
      line->clear();
    }
  };
  const bool mixed = std::ranges::any_of(row.phases, [&](const PhaseChange& change) {
    return change.gated && change.verdict != row.verdict;
  });
  for (const PhaseChange& change : row.phases) {
    if (!change.gated) continue;
    const std::string cell = change.key + " " + ratio_text(change);
    if (indent.size() + ratios.size() + cell.size() > 100) end_line();
    ratios += fmt::format("{:<27} ", cell);
    if (mixed)
      verdicts += fmt::format("{:<{}}", to_string(change.verdict), ratios.size() - verdicts.size());
  }
  end_line();
  if (const std::string notes = row_notes(row); !notes.empty()) text += wrapped(indent, notes);
  return text;
}

std::string phase_summaries(const Comparison& comparison) {
  if (comparison.phases.empty()) return {};
  std::string text =
      fmt::format("{:<18}{:<10}{:>8}{:>12}   {}\n", "phase", "", "mean", "could show", "verdicts");
  for (const PhaseSummary& summary : comparison.phases) {
    text += wrapped(fmt::format("{:<18}{:<10}{:>7}x{:>12}   ", summary.key,
                                summary.gated ? "gated" : "not gated", mean_text(summary),
                                slowdown_text(summary.detectable)),
                    counts_text(summary));
  }
  text += "mean: the geometric mean of the ratios. could show: the slowdown, in the median row.\n";
  return text + '\n';
}

}  // namespace

std::string format_console(const Comparison& comparison, Paint paint) {
  std::string text = preamble(comparison) + '\n' + ratio_legend + '\n';
  for (const RowChange& row : comparison.rows) text += row_lines(row, paint);
  return text + '\n' + phase_summaries(comparison) + wrapped("", counts_text(comparison)) +
         gate_text(comparison) + '\n';
}

}  // namespace oclperf::reports
