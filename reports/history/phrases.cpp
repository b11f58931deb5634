#include "reports/history/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/text.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string shift_text(const History& history, const Finding& finding) {
  PhaseChange change;
  change.ratio = finding.ratio();
  const std::string text = finding.phase + " " + ratio_text(change);
  if (finding.kind != FindingKind::drift) return text;
  const auto day = [&](std::size_t run) { return history.nights[run].date.substr(0, 10); };
  return fmt::format("{} from {} to {}", text, day(finding.previous_run), day(finding.run));
}

}  // namespace

std::vector<FindingLine> lines_of(const History& history, const std::vector<Finding>& findings) {
  std::vector<FindingLine> lines;
  std::vector<std::string> notes;
  std::map<std::pair<FindingKind, std::string>, std::size_t> positions;
  for (const Finding& finding : findings) {
    const auto [position, is_new] = positions.try_emplace({finding.kind, finding.id}, lines.size());
    if (is_new) {
      lines.push_back({finding.kind, finding.id, {}});
      notes.push_back(finding.note);
    }
    std::string& text = lines[position->second].text;
    if (!finding.phase.empty()) text += (text.empty() ? "" : ", ") + shift_text(history, finding);
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!notes[i].empty()) lines[i].text += (lines[i].text.empty() ? "" : "; ") + notes[i];
  }
  return lines;
}

std::string night_title(const History& history, const Night& night) {
  std::map<FindingKind, std::size_t> counts;
  for (const FindingLine& line : lines_of(history, night.findings)) ++counts[line.kind];
  std::vector<std::string> parts;
  for (const auto& [kind, count] : counts) {
    parts.push_back(fmt::format(
        "{} {}", parts.empty() ? counted(count, "row") : std::to_string(count), to_string(kind)));
  }
  return one_line(fmt::format("{}{}{} ({}): {}", night.date, night.label.empty() ? "" : ", ",
                              night.label, night.name, join(parts, ", ")));
}

std::vector<std::string> environment_lines(const History& history, const Night& night) {
  std::vector<std::string> lines;
  for (const Difference& difference : night.differences) {
    // What changes all the time, such as the host in a pool, is a weaker suspect.
    const auto nights = std::ranges::count_if(history.nights, [&](const Night& each) {
      return std::ranges::count(each.differences, difference.what, &Difference::what) > 0;
    });
    lines.push_back(one_line(
        fmt::format("{}: {} -> {}{}", difference.what, difference.old_value, difference.new_value,
                    nights > 2 ? fmt::format(" (changes on {} nights)", nights) : "")));
  }
  if (lines.empty()) lines.emplace_back("nothing that the runs record");
  return lines;
}

std::string headline(const History& history) {
  std::size_t steps = 0;
  std::size_t nights = 0;
  for (const Night& night : history.nights) {
    const auto count = std::ranges::count_if(night.findings, &Finding::is_step);
    steps += count;
    nights += count > 0 ? 1 : 0;
  }
  const std::string runs = fmt::format("{} of {}", counted(history.nights.size(), "run"),
                                       counted(history.rows.size(), "row"));
  if (history.detectable == 0) {
    return fmt::format("{}: too few to find a step, which takes a row's times in {} runs", runs,
                       stats::nights_for_a_step);
  }
  return fmt::format("{}: {} of more than {:g}%{}", runs,
                     steps == 0 ? "no step" : counted(steps, "step"), history.threshold_percent,
                     steps == 0 ? "" : ", on " + counted(nights, "night"));
}

std::vector<std::string> closing_lines(const History& history) {
  std::vector<std::string> lines;
  if (history.detectable > 0) {
    lines.push_back(
        fmt::format("Midway through its runs, the median row could have shown a step of {}.",
                    slowdown_text(history.detectable)));
  }
  if (std::ranges::count(history.nights.back().findings, FindingKind::unconfirmed, &Finding::kind) >
      0) {
    lines.emplace_back(
        "An unconfirmed row is off its level in the last run. Later runs will tell a step from an "
        "outlier; oclperf compare can test that run's rounds now.");
  }
  const auto failing = std::ranges::count_if(history.rows, [](const RowHistory& row) {
    return row.status.value_or(Status::ok) != Status::ok;
  });
  if (failing > 0) lines.push_back(fmt::format("Not ok at the end: {}.", counted(failing, "row")));
  return lines;
}

}  // namespace oclperf::reports
