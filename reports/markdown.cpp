// Results as Markdown: the summary, and then the rows, folded away.

#include <fmt/core.h>

#include <algorithm>

#include "reports/exports.hpp"
#include "reports/figures.hpp"
#include "reports/markup.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string section(const char* title, const std::vector<std::string>& items) {
  std::string text;
  // After a bullet, a text that starts with - or 1. would begin a list of its own.
  for (const std::string& item : items)
    text += fmt::format("- {}{}\n",
                        std::isalpha(static_cast<unsigned char>(item[0])) != 0 ? "" : "&#8203;",
                        markdown_text(item));
  return text.empty() ? text : fmt::format("\n### {}\n\n{}", title, text);
}

std::string row_table(const Results& results) {
  const std::vector<Figure> figures = row_figures();
  std::string text = "| row | status |";
  std::string rule = "|---|---|";
  for (const Figure& figure : figures) {
    text += fmt::format(" {} |", figure.is_plain_speedup() ? "speedup"
                                 : figure.is_speedup       ? figure.phase->headline
                                                     : fmt::format("{}, ms", figure.phase->title));
    rule += "--:|";
  }
  text += '\n' + rule + '\n';
  for (const Row& row : results.rows) {
    const std::string caveats = caveats_of(row);
    text += fmt::format("| {} | {}{} |", markdown_text(row.id), status_text(row),
                        caveats.empty() ? "" : ", " + markdown_text(caveats));
    for (const Figure& figure : figures) {
      const auto value = figure.of(row);
      text += fmt::format(" {} |", value ? three_digits(*value) : "");
    }
    text += '\n';
  }
  return text;
}

std::string page_of(const Results& results) {
  const Overview overview = overview_of(results);
  std::string text = fmt::format("## oclperf: {}\n\n", overview.tally);
  for (const auto& [title, fact] : describe_setting(results))
    text += fmt::format("- **{}:** {}\n", title, markdown_text(fact));
  std::vector<std::string> answers(overview.payoffs.size());
  std::ranges::transform(overview.payoffs, answers.begin(), [](const Payoff& each) {
    return subject_of(each) + " " + describe(each);
  });
  return text + section("Wrong, or not done on the device", overview.problems) +
         section("What pays", answers) + section("By family", overview.families) +
         section("The fastest way", overview.winners) + section("Advice", overview.advice) +
         fmt::format("\n<details><summary>Rows</summary>\n\n{}\n</details>\n", row_table(results));
}

}  // namespace

std::string format_markdown(std::span<const Results> runs) {
  std::string text;
  for (const Results& results : runs) text += (text.empty() ? "" : "\n") + page_of(results);
  return text;
}

}  // namespace oclperf::reports
