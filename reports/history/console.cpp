// A history for a terminal, 100 columns wide.

#include <fmt/core.h>

#include "reports/history/formats.hpp"
#include "reports/history/phrases.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

Tone tone_of_finding(FindingKind kind) {
  if (kind == FindingKind::broke || kind == FindingKind::slower) return Tone::bad;
  if (kind == FindingKind::faster || kind == FindingKind::fixed) return Tone::good;
  return kind == FindingKind::unconfirmed ? Tone::doubtful : Tone::plain;
}

std::string finding_lines(const History& history, const std::vector<Finding>& findings,
                          Paint paint) {
  const std::string indent(15, ' ');
  std::string text;
  for (const auto& [kind, id, detail] : lines_of(history, findings)) {
    text += paint(tone_of_finding(kind), fmt::format("  {:<13}", to_string(kind))) +
            wrapped(indent, id).substr(indent.size());
    if (!detail.empty()) text += wrapped(indent, detail);
  }
  return text;
}

}  // namespace

std::string format_console(const History& history, Paint paint) {
  std::string text = wrapped("First    ", history.nights.front().description) +
                     wrapped("Last     ", history.nights.back().description);
  for (const std::string& warning : history.warnings) text += wrapped("Warning  ", warning);
  text += '\n' + wrapped("", history_legend);
  if (!history.drifts.empty()) {
    text += '\n' + paint(Tone::heading, "Gradual, with no night to blame\n") +
            finding_lines(history, history.drifts, paint);
  }
  for (const Night& night : history.nights) {
    if (night.findings.empty()) continue;
    text += '\n' + paint(Tone::heading, wrapped("", night_title(history, night), 2));
    for (const std::string& line : environment_lines(history, night)) {
      text += wrapped("  changed      ", line);
    }
    text += finding_lines(history, night.findings, paint);
  }
  text += '\n';
  for (const std::string& line : closing_lines(history)) text += wrapped("", line);
  return text + wrapped("", headline(history));
}

}  // namespace oclperf::reports
