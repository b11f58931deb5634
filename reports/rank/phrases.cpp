#include "reports/rank/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// A column for speed over a cost, if any run has one: the best is 100%.
void add_value_column(const Ranking& ranking, const char* title,
                      std::optional<double> (RankedRun::*value)() const, TextTable& table) {
  double best = 0;
  for (const RankedRun& run : ranking.runs) best = std::max(best, (run.*value)().value_or(0));
  if (best == 0) return;
  table.lines[0].emplace_back(title);
  for (std::size_t i = 0; i < ranking.runs.size(); ++i) {
    const auto own = (ranking.runs[i].*value)();
    table.lines[i + 1].push_back(own ? three_digits(100 * *own / best) + "%" : "-");
  }
}

TextTable breakdown(const Ranking& ranking, const std::string& what,
                    std::vector<Speed> RankedRun::*speeds) {
  TextTable table{"By " + what, {{what, "rows"}}};
  for (const Speed& speed : ranking.runs.front().*speeds)
    table.lines.push_back({speed.name, std::to_string(speed.rows)});
  for (std::size_t run = 0; run < ranking.runs.size(); ++run) {
    table.lines[0].push_back(place_of(ranking, run));
    for (std::size_t line = 1; const Speed& speed : ranking.runs[run].*speeds)
      table.lines[line++].push_back(speed_text(speed));
  }
  return table;
}

}  // namespace

std::string place_of(const Ranking& ranking, std::size_t run) {
  return fmt::format("{}: {}", run + 1, ranking.runs[run].label);
}

std::string headline(const Ranking& ranking) {
  const RankedRun& first = ranking.runs[0];
  const RankedRun& second = ranking.runs[1];
  const std::string lead =
      fmt::format("{}x the speed of {}", ratio_digits(first.overall.speed / second.overall.speed),
                  second.label);
  if (first.clear_of_next) return fmt::format("{} is the fastest, at {}.", first.label, lead);
  return fmt::format("{} is ahead, at {}, but {}.", first.label, lead,
                     first.overall.interval && second.overall.interval
                         ? "that is within the noise"
                         : "the noise is unknown without two rounds");
}

std::string legend_of(const Ranking& ranking) {
  return fmt::format(
      "A speed is the geometric mean, by the {} phase, over the {} that every run passed{}, as a "
      "multiple "
      "of the last run's. Its 90% interval covers that run's rounds, and no other host or day.",
      ranking.phase, counted(ranking.shared_ids.size(), "row"),
      ranking.left_out > 0 ? fmt::format(" ({} left out)", ranking.left_out) : "");
}

std::string speed_text(const Speed& speed) {
  const std::string text = ratio_digits(speed.speed) + "x";
  if (!speed.interval) return text;
  return fmt::format("{} ({}-{})", text, ratio_digits(speed.interval->low),
                     ratio_digits(speed.interval->high));
}

std::vector<std::string> shortfall_lines(const Ranking& ranking) {
  std::vector<std::string> lines;
  for (std::size_t run = 0; run < ranking.runs.size(); ++run) {
    std::vector<std::string> parts;
    for (const auto& [reason, ids] : ranking.runs[run].could_not) {
      std::set<std::string> cases;
      for (const std::string& id : ids) cases.insert(id.substr(0, id.find('/')));
      parts.push_back(fmt::format("{} in {} ({})", reason, counted(ids.size(), "row"),
                                  some_of({cases.begin(), cases.end()})));
    }
    if (!parts.empty()) lines.push_back(place_of(ranking, run) + ": " + join(parts, "; "));
  }
  return lines;
}

std::vector<TextTable> tables_of(const Ranking& ranking) {
  TextTable table{"Ranking", {{"run", "device", "speed", "not passed"}}};
  for (std::size_t i = 0; i < ranking.runs.size(); ++i) {
    const RankedRun& run = ranking.runs[i];
    std::size_t not_passed = 0;
    for (const Shortfall& each : run.could_not) not_passed += each.ids.size();
    table.lines.push_back(
        {place_of(ranking, i), run.device, speed_text(run.overall), std::to_string(not_passed)});
  }
  add_value_column(ranking, "for the money", &RankedRun::speed_per_price, table);
  add_value_column(ranking, "a watt", &RankedRun::speed_per_watt, table);
  return {table, breakdown(ranking, "phase", &RankedRun::phases),
          breakdown(ranking, "family", &RankedRun::families)};
}

}  // namespace oclperf::reports
