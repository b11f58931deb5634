#include "reports/history/history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/differences.hpp"
#include "reports/history/cautions.hpp"
#include "reports/history/events.hpp"
#include "reports/row_filter.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::vector<Night> nights_of(const Timeline& timeline) {
  std::vector<Night> nights;
  const NamedRun* previous = nullptr;
  for (const DatedRun& run : timeline.runs()) {
    nights.push_back(
        {run.head.name, run.head.results.label, run.date.text, describe_run(run.head), {}, {}});
    if (previous != nullptr) {
      nights.back().differences = find_differences({previous, 1}, run.head, {});
    }
    previous = &run.head;
  }
  return nights;
}

/// Positions in the timeline's ids, sorted by id so that the order of the files does not show.
std::vector<std::size_t> selected_rows(const Timeline& timeline, const HistoryOptions& options) {
  const std::vector<std::string>& ids = timeline.ids();
  const Pattern is_selected = row_filter(options.filters, options.excludes, ids);
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (is_selected(ids[i])) positions.push_back(i);
  }
  if (positions.empty()) {
    throw UsageError(ids.empty() ? "no run has finished a row" : "-f and --exclude select no row");
  }
  std::ranges::sort(positions, {}, [&](std::size_t i) { return lower(ids[i]); });
  return positions;
}

std::vector<Trend> trends_of(const Timeline& timeline, std::size_t position,
                             const std::vector<std::string>& keys) {
  std::vector<Trend> trends;
  for (const std::string& key : phase_keys()) {
    if (std::ranges::count(keys, key) == 0) continue;
    Trend trend{key, {}, {}};
    for (const DatedRun& run : timeline.runs()) {
      const RowOutcome* row = run.row(position);
      trend.times_ms.push_back(row == nullptr ? 0 : row->ms(key));
    }
    if (std::ranges::max(trend.times_ms) > 0) trends.push_back(std::move(trend));
  }
  return trends;
}

std::vector<Trend> chosen_trends(const Timeline& timeline, std::size_t position,
                                 const std::vector<std::string>& chosen) {
  if (!chosen.empty()) return trends_of(timeline, position, chosen);
  auto trends = trends_of(timeline, position, phase_keys(PhaseInfo::Gates::by_default));
  if (!trends.empty()) return trends;
  return trends_of(timeline, position, phase_keys(PhaseInfo::Gates::as_last_resort));
}

/// The trends of one phase are a family. The correction is for the trends of all phases.
void fit_trends(History& history, const HistoryOptions& options) {
  std::map<std::string, std::vector<Trend*>> families;
  stats::StepOptions search;
  search.threshold = 1 + options.threshold_percent / 100;
  for (RowHistory& row : history.rows) {
    for (Trend& trend : row.trends) families[trend.phase].push_back(&trend);
    search.comparisons += row.trends.size();
  }
  for (const std::string& key : options.phases) {
    if (families.contains(key)) continue;
    throw UsageError(fmt::format("--phase {}: no row has that phase", key));
  }
  std::vector<double> detectable;
  for (const auto& [key, trends] : families) {
    std::vector<stats::NightlyTimes> family;
    for (const Trend* trend : trends) family.push_back(trend->times_ms);
    std::vector<stats::StepFit> fits = stats::find_steps(family, search);
    for (std::size_t i = 0; i < fits.size(); ++i) {
      if (fits[i].detectable > 0) detectable.push_back(fits[i].detectable);
      trends[i]->fit = std::move(fits[i]);
    }
  }
  if (!detectable.empty()) history.detectable = stats::median(detectable);
}

/// What changed in the row itself, and how far back the cause may lie.
std::string shift_note(const Timeline& timeline, std::size_t position, const stats::Shift& shift) {
  const DatedRun& previous = timeline.runs()[shift.from];
  const RowOutcome& old = *previous.row(position);
  const RowOutcome& now = *timeline.runs()[shift.to].row(position);
  const auto differ = [](std::uint64_t a, std::uint64_t b) { return a != 0 && b != 0 && a != b; };
  std::vector<std::string> notes;
  if (differ(old.programs, now.programs)) notes.emplace_back("other kernels or sources");
  if (differ(old.inputs, now.inputs)) notes.emplace_back("other inputs");
  if (shift.from + 1 < shift.to) notes.push_back("last timed on " + previous.date.text);
  return join(notes, "; ");
}

void add_shifts(History& history, const Timeline& timeline, std::size_t position,
                const Trend& trend) {
  const auto finding = [&](FindingKind kind, const stats::Shift& shift) {
    return Finding{
        kind,        timeline.ids()[position],
        shift.to,    shift.from,
        trend.phase, shift.before,
        shift.after, kind == FindingKind::drift ? "" : shift_note(timeline, position, shift)};
  };
  for (const stats::Shift& step : trend.fit.steps) {
    const FindingKind kind = step.after > step.before ? FindingKind::slower : FindingKind::faster;
    history.nights[step.to].findings.push_back(finding(kind, step));
  }
  if (const auto& last = trend.fit.unconfirmed) {
    history.nights[last->to].findings.push_back(finding(FindingKind::unconfirmed, *last));
  }
  for (const stats::Shift& drift : trend.fit.drifts) {
    history.drifts.push_back(finding(FindingKind::drift, drift));
  }
}

void sort_findings(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& each) {
    return std::pair(each.kind, each.phase.empty() ? 0 : -std::abs(std::log(each.ratio())));
  });
}

}  // namespace

std::string_view to_string(FindingKind kind) {
  constexpr std::array<std::string_view, 8> names{"broke", "slower", "unconfirmed", "faster",
                                                  "fixed", "added",  "removed",     "drift"};
  return names.at(static_cast<std::size_t>(kind));
}

History history_of(const Timeline& timeline, const HistoryOptions& options) {
  History history;
  history.threshold_percent = options.threshold_percent;
  history.warnings = check_runs(timeline, options);
  history.nights = nights_of(timeline);
  history.title = title_of(timeline.runs().back().head.results);
  const std::vector<std::size_t> positions = selected_rows(timeline, options);
  for (const std::size_t position : positions) {
    RowEvents events = events_of(timeline, position);
    for (Finding& each : events.findings) history.nights[each.run].findings.push_back(each);
    history.rows.push_back({timeline.ids()[position], events.status,
                            chosen_trends(timeline, position, options.phases)});
  }
  fit_trends(history, options);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (const Trend& trend : history.rows[i].trends) {
      add_shifts(history, timeline, positions[i], trend);
    }
  }
  for (Night& night : history.nights) sort_findings(night.findings);
  sort_findings(history.drifts);
  return history;
}

}  // namespace oclperf::reports
