// What the workbook of each command holds.

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/facts.hpp"
#include "harness/stats/descriptive.hpp"
#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"
#include "reports/history/formats.hpp"
#include "reports/history/phrases.hpp"
#include "reports/rank/formats.hpp"
#include "reports/rank/phrases.hpp"
#include "reports/summary.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"
#include "reports/workbook/workbook.hpp"

namespace oclperf::reports {
namespace {

void add_sentences(Workbook& book, const std::string& lead, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) book.sentences.push_back(lead + text);
}

void add_run(Workbook& book, const Results& results, const std::string& name, bool several) {
  const Overview overview = overview_of(results);
  book.sentences.push_back(name + ": " + overview.tally);
  for (const auto& [title, fact] : describe_setting(results)) {
    if (title == "Warning" || title == "Note") book.sentences.push_back(title + ": " + fact);
    book.environment.push_back(fact_line(name, title, fact));
  }
  for (const auto& [key, value] : facts_of(results))
    book.environment.push_back(fact_line(name, key, value));
  add_sentences(book, "Wrong, or not done on the device: ", overview.problems);
  add_sentences(book, "Advice: ", overview.advice);

  const auto add_bars = [&](const std::string& what, const SpeedupSummary& resident,
                            const SpeedupSummary& moved) {
    CsvLine& line = book.charted.emplace_back(Decimal::point);
    line.text(several ? "run" : "family", what);
    line.number("resident",
                resident.rows > 0 ? std::optional(resident.geometric_mean) : std::nullopt);
    line.number("with transfers",
                moved.rows > 0 ? std::optional(moved.geometric_mean) : std::nullopt);
  };
  if (several)
    return add_bars(name, summarise_speedups(results, phase::gpu),
                    summarise_speedups(results, phase::gpu_total));
  auto moved = summarise_families(results, phase::gpu_total);
  for (const auto& [family, resident] : summarise_families(results, phase::gpu))
    add_bars(family, resident, moved[family]);
}

/// For each phase, each run's geometric mean of its times over their first levels.
std::vector<CsvLine> nightly_means(const History& history) {
  std::vector<CsvLine> lines;
  for (std::size_t run = 0; run < history.nights.size(); ++run) {
    std::map<std::string, std::vector<double>> ratios;
    for (const RowHistory& row : history.rows) {
      for (const Trend& trend : row.trends) {
        std::vector<double>& of_phase = ratios[trend.phase];
        const auto first = std::ranges::find_if(trend.fit.levels, [](double ms) { return ms > 0; });
        if (trend.times_ms[run] > 0 && first != trend.fit.levels.end())
          of_phase.push_back(trend.times_ms[run] / *first);
      }
    }
    if (ratios.empty()) break;
    CsvLine& line = lines.emplace_back(Decimal::point);
    line.text("date", history.nights[run].date.substr(0, 10));
    for (const auto& [key, values] : ratios)
      line.number(key,
                  values.empty() ? std::nullopt : std::optional(stats::geometric_mean(values)));
  }
  return lines;
}

}  // namespace

std::string format_workbook(std::span<const Results> runs) {
  Workbook book{"oclperf report", {}, "Speedup over the CPU (geometric mean)", {}, false,
                lines_of(runs),   {}};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    add_run(book, runs[i], fmt::format("{}: {}", i + 1, title_of(runs[i])), runs.size() > 1);
  }
  return bytes_of(book);
}

std::string format_workbook(const Comparison& comparison) {
  Workbook book{gate_text(comparison),
                {counts_text(comparison), ratio_legend},
                "New time over old (geometric mean)",
                {},
                false,
                lines_of(comparison),
                {}};
  if (!comparison.machine.empty()) book.sentences.push_back(comparison.machine);
  add_sentences(book, "Warning: ", comparison.warnings);
  for (const PhaseSummary& summary : comparison.phases) {
    CsvLine& line = book.charted.emplace_back(Decimal::point);
    line.text("phase", summary.key + (summary.gated ? "" : " (not gated)"));
    line.number("ratio", summary.geometric_mean);
  }
  for (const std::string& run : comparison.old_runs)
    book.environment.push_back(fact_line("old", "run", run));
  book.environment.push_back(fact_line("new", "run", comparison.new_run));
  for (const auto& [what, old_value, new_value] : comparison.differences) {
    book.environment.insert(book.environment.end(),
                            {fact_line("old", what, old_value), fact_line("new", what, new_value)});
  }
  for (const auto& [title, line] : ceilings_lines(comparison))
    book.environment.push_back(fact_line("", title, line));
  return bytes_of(book);
}

std::string format_workbook(const History& history) {
  Workbook book{headline(history),
                closing_lines(history),
                "Time over first level (geometric mean)",
                nightly_means(history),
                true,
                lines_of(history),
                {}};
  add_sentences(book, "Warning: ", history.warnings);
  for (const Night& night : history.nights) {
    if (!night.findings.empty()) book.sentences.push_back(night_title(history, night));
    book.environment.push_back(fact_line(night.date, "run", night.description));
    for (const Difference& each : night.differences)
      book.environment.push_back(fact_line(night.date, each.what, each.new_value));
  }
  return bytes_of(book);
}

std::string format_workbook(const Ranking& ranking) {
  Workbook book{headline(ranking),
                {legend_of(ranking)},
                "Speed, with the last run at 1",
                {},
                false,
                lines_of(ranking),
                {}};
  add_sentences(book, "Warning: ", ranking.warnings);
  add_sentences(book, "Not passed by ", shortfall_lines(ranking));
  for (std::size_t i = 0; i < ranking.runs.size(); ++i) {
    const std::string name = place_of(ranking, i);
    CsvLine& line = book.charted.emplace_back(Decimal::point);
    line.text("run", name);
    line.number("speed", ranking.runs[i].overall.speed);
    for (const auto& [key, value] : ranking.runs[i].facts)
      book.environment.push_back(fact_line(name, key, value));
  }
  return bytes_of(book);
}

}  // namespace oclperf::reports
