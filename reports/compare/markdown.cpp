// A comparison for a pull request: what moved in a table, and the rest folded away.

#include <fmt/core.h>

#include <functional>

#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/markup.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

constexpr std::size_t room_for_tables = 50000;

std::string markdown_preamble(const Comparison& comparison) {
  std::string text = fmt::format("## oclperf: {}\n\n", gate_text(comparison));
  if (!comparison.machine.empty())
    text += fmt::format("- **Machine:** {}\n", markdown_text(comparison.machine));
  for (const std::string& run : comparison.old_runs) {
    text += fmt::format("- **Old:** {}\n", markdown_text(run));
  }
  text += fmt::format("- **New:** {}\n", markdown_text(comparison.new_run));
  for (const auto& [title, line] : ceilings_lines(comparison))
    text += fmt::format("- **{}:** {}\n", title, line);
  for (const std::string& warning : comparison.warnings) {
    text += fmt::format("- **Warning:** {}\n", markdown_text(warning));
  }
  if (!comparison.differences.empty()) text += "\n| differs | old | new |\n|---|---|---|\n";
  for (const auto& [what, old_value, new_value] : comparison.differences) {
    text += fmt::format("| {} | {} | {} |\n", markdown_text(what), markdown_text(old_value),
                        markdown_text(new_value));
  }
  return text;
}

/// The rows that `wanted` accepts, as far as `room` lasts.
template <class Wanted>
std::string table(const Comparison& comparison, Wanted wanted, std::size_t& room) {
  std::string head = "| verdict | row |";
  std::string rule = "|---|---|---|";
  for (const PhaseSummary& summary : comparison.phases) {
    if (!summary.gated) continue;
    head += fmt::format(" {} |", summary.key);
    rule += "---|";
  }
  std::string body;
  std::size_t left_out = 0;
  for (const RowChange& row : comparison.rows) {
    if (!wanted(row)) continue;
    std::string line = fmt::format("| {0}{1}{0} | {2} |", row.fails_gate() ? "**" : "",
                                   to_string(row.verdict), markdown_text(row.id));
    for (const PhaseSummary& summary : comparison.phases) {
      const PhaseChange* change = row.phase(summary.key);
      if (summary.gated) line += fmt::format(" {} |", change == nullptr ? "" : phase_text(*change));
    }
    line += fmt::format(" {} |\n", markdown_text(row_notes(row)));
    if (left_out > 0 || line.size() > room) {
      ++left_out;
    } else {
      room -= line.size();
      body += line;
    }
  }
  if (left_out > 0) body += fmt::format("\n{} did not fit here.\n", counted(left_out, "more row"));
  return body.empty() ? body : fmt::format("\n{} notes |\n{}\n{}", head, rule, body);
}

std::string markdown_phases(const Comparison& comparison) {
  if (comparison.phases.empty()) return {};
  std::string text =
      "\n| phase | rows | geometric mean | smallest slowdown that the median row could show | "
      "verdicts |\n"
      "|---|---|---|---|---|\n";
  for (const PhaseSummary& summary : comparison.phases) {
    text += fmt::format(
        "| {}{} | {} | {}x | {} | {} |\n", summary.key, summary.gated ? " (gated)" : " (not gated)",
        summary.rows, mean_text(summary), slowdown_text(summary.detectable), counts_text(summary));
  }
  return text;
}

}  // namespace

std::string format_markdown(const Comparison& comparison) {
  const auto is_news = [](const RowChange& row) {
    const bool quiet = row.verdict == Verdict::same || row.verdict == Verdict::inconclusive;
    return !quiet || (!row.notes.empty() && row.new_status == Status::ok);
  };
  std::size_t room = room_for_tables;
  std::string text = markdown_preamble(comparison) + table(comparison, is_news, room);
  if (const std::string rest = table(comparison, std::not_fn(is_news), room); !rest.empty()) {
    text += fmt::format(
        "\n<details><summary>Rows that are the same or inconclusive</summary>\n{}\n</details>\n",
        rest);
  }
  return text + fmt::format("\n{}. {}\n", counts_text(comparison), ratio_legend) +
         markdown_phases(comparison);
}

}  // namespace oclperf::reports
