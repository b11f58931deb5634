// A ranking for a terminal, and as Markdown.

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/text.hpp"
#include "reports/markup.hpp"
#include "reports/rank/formats.hpp"
#include "reports/rank/phrases.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// Columns that 100 characters have no room for go below, again beside the first.
std::string console_table(const TextTable& table, Paint paint) {
  std::vector<std::size_t> widths(table.lines[0].size());
  for (const auto& line : table.lines) {
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], one_line(line[i]).size());
  }
  std::string text;
  for (std::size_t first = 1, end = 1; first < widths.size(); first = end) {
    std::size_t used = widths[0];
    do {
      used += 2 + widths[end++];
    } while (end < widths.size() && used + 2 + widths[end] <= 100);
    text += '\n';
    for (const auto& line : table.lines) {
      std::string cells = fmt::format("{:<{}}", one_line(line[0]), widths[0]);
      for (std::size_t i = first; i < end; ++i)
        cells += fmt::format("  {:<{}}", one_line(line[i]), widths[i]);
      text += paint(&line == table.lines.data() ? Tone::heading : Tone::plain, trim(cells)) + '\n';
    }
  }
  return text;
}

std::string markdown_table(const TextTable& table) {
  std::string text = fmt::format("\n### {}\n\n", table.title);
  for (const auto& line : table.lines) {
    for (const std::string& cell : line) text += fmt::format("| {} ", markdown_text(cell));
    text += "|\n";
    if (&line == table.lines.data())
      text += '|' + join(std::vector<std::string>(line.size(), "---"), "|") + "|\n";
  }
  return text;
}

}  // namespace

std::string format_console(const Ranking& ranking, Paint paint) {
  std::string text = wrapped("", headline(ranking));
  for (const std::string& warning : ranking.warnings) text += wrapped("Warning  ", warning);
  for (const TextTable& table : tables_of(ranking)) text += console_table(table, paint);
  const std::vector<std::string> shortfalls = shortfall_lines(ranking);
  if (!shortfalls.empty()) text += '\n' + paint(Tone::bad, "What each could not do") + '\n';
  for (const std::string& line : shortfalls) text += wrapped("  ", line, 2);
  return text + '\n' + wrapped("", legend_of(ranking));
}

std::string format_markdown(const Ranking& ranking) {
  std::string text = fmt::format("## oclperf rank: {}\n\n{}\n", markdown_text(headline(ranking)),
                                 markdown_text(legend_of(ranking)));
  for (const std::string& warning : ranking.warnings)
    text += fmt::format("\n**Warning:** {}\n", markdown_text(warning));
  for (const TextTable& table : tables_of(ranking)) text += markdown_table(table);
  const std::vector<std::string> shortfalls = shortfall_lines(ranking);
  if (!shortfalls.empty()) text += "\n### What each could not do\n\n";
  for (const std::string& line : shortfalls) text += fmt::format("- {}\n", markdown_text(line));
  return text;
}

}  // namespace oclperf::reports
