// A history for a ticket or a job's summary: a section for each night that has findings.

#include <fmt/core.h>

#include "reports/history/formats.hpp"
#include "reports/history/phrases.hpp"
#include "reports/markup.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string findings_table(const History& history, const std::vector<Finding>& findings) {
  // So that one night on which every row moved leaves room for the others.
  constexpr std::size_t room = 8000;
  std::string text = "\n| finding | row | details |\n|---|---|---|\n";
  std::size_t left_out = 0;
  for (const auto& [kind, id, detail] : lines_of(history, findings)) {
    const std::string line = fmt::format("| {} | {} | {} |\n", to_string(kind), markdown_text(id),
                                         markdown_text(detail));
    if (left_out > 0 || text.size() + line.size() > room) {
      ++left_out;
    } else {
      text += line;
    }
  }
  if (left_out > 0) text += fmt::format("\n{} did not fit here.\n", counted(left_out, "more row"));
  return text;
}

std::string night_section(const History& history, const Night& night) {
  std::string text = fmt::format("\n### {}\n\n", markdown_text(night_title(history, night)));
  for (const std::string& line : environment_lines(history, night)) {
    text += fmt::format("- **Changed:** {}\n", markdown_text(line));
  }
  return text + findings_table(history, night.findings);
}

}  // namespace

std::string format_markdown(const History& history) {
  std::string text =
      fmt::format("## oclperf: {}\n\n- **First:** {}\n- **Last:** {}\n", headline(history),
                  markdown_text(history.nights.front().description),
                  markdown_text(history.nights.back().description));
  for (const std::string& warning : history.warnings) {
    text += fmt::format("- **Warning:** {}\n", markdown_text(warning));
  }
  text += fmt::format("\n{}\n", history_legend);
  for (const std::string& line : closing_lines(history)) text += line + '\n';

  constexpr std::size_t room_for_nights = 55000;
  std::size_t left_out = 0;
  for (auto night = history.nights.rbegin(); night != history.nights.rend(); ++night) {
    if (night->findings.empty()) continue;
    const std::string section = night_section(history, *night);
    if (left_out > 0 || text.size() + section.size() > room_for_nights) {
      ++left_out;
    } else {
      text += section;
    }
  }
  if (left_out > 0) {
    text += fmt::format("\n{} did not fit here.\n", counted(left_out, "earlier night"));
  }
  if (history.drifts.empty()) return text;
  return text + "\n### Gradual, with no night to blame\n" + findings_table(history, history.drifts);
}

}  // namespace oclperf::reports
