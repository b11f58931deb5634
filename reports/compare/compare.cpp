#include "reports/compare/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/causes.hpp"
#include "reports/compare/differences.hpp"
#include "reports/compare/evidence.hpp"
#include "reports/compare/warnings.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

void mark_gated(std::vector<Evidence>& phases, const std::vector<std::string>& chosen) {
  static const std::vector<std::string> usual = phase_keys(PhaseInfo::Gates::by_default);
  for (Evidence& each : phases) {
    each.change.gated = std::ranges::count(chosen.empty() ? usual : chosen, each.change.key) > 0;
  }
  const auto gated = [](const Evidence& each) { return each.change.gated; };
  if (!chosen.empty() || std::ranges::any_of(phases, gated)) return;
  for (Evidence& each : phases)
    each.change.gated = find_phase(each.change.key)->gates == PhaseInfo::Gates::as_last_resort;
}

std::vector<Evidence> weigh_phases(const Pair& pair, const CompareOptions& options, bool warmup) {
  std::vector<Evidence> phases;
  if (!pair.on_both_sides()) return phases;
  for (const std::string& key : phase_keys()) {
    if (find_phase(key)->gates == PhaseInfo::Gates::with_cold_compile && !warmup) continue;
    if (auto evidence = weigh(pair, &Row::phases, key, options.screening_rounds)) {
      phases.push_back(std::move(*evidence));
    }
  }
  if (pair.was_ok() && pair.is_ok()) mark_gated(phases, options.phases);
  return phases;
}

/// The worst phase. A gain stands beside an inconclusive phase, unless that one looks slower.
Verdict verdict_by_time(const RowChange& row, double threshold) {
  const auto any = [&](Verdict verdict, double above = 0) {
    return std::ranges::any_of(row.phases, [=](const PhaseChange& each) {
      return each.gated && each.verdict == verdict && each.ratio > above;
    });
  };
  if (any(Verdict::regressed)) return Verdict::regressed;
  if (any(Verdict::improved) && !any(Verdict::inconclusive, threshold)) return Verdict::improved;
  return any(Verdict::same) && !any(Verdict::inconclusive) ? Verdict::same : Verdict::inconclusive;
}

Verdict verdict_by_status(const Pair& pair) {
  if (pair.olds.empty()) return Verdict::added;
  if (pair.was_ok()) return pair.failed_before ? Verdict::inconclusive : Verdict::broke;
  if (pair.fresh.row == nullptr) return Verdict::removed;
  return pair.is_ok() ? Verdict::fixed : Verdict::same;
}

std::string status_note(const Pair& pair) {
  const Row* fresh = pair.fresh.row;
  std::string now = "absent";
  if (fresh != nullptr) now = to_string(fresh->status);
  if (pair.failed_before && !pair.was_ok()) return "still " + now;
  if (fresh != nullptr && !fresh->message.empty()) now += ": " + failure_message(*fresh);
  if (pair.olds.empty()) return "now " + now;
  if (pair.failed_before) return "as in one of the old runs, " + now;
  return fmt::format("was {}, now {}", to_string(pair.olds[0].row->status), now);
}

RowChange change_of(const Pair& pair, const std::vector<Evidence>& phases,
                    const CompareOptions& options) {
  RowChange row;
  row.id = pair.id;
  if (!pair.olds.empty()) row.old_status = pair.olds[0].row->status;
  if (pair.fresh.row != nullptr) row.new_status = pair.fresh.row->status;
  for (const Evidence& each : phases) row.phases.push_back(each.change);

  if (!pair.was_ok() || !pair.is_ok()) {
    row.verdict = verdict_by_status(pair);
    row.known = row.verdict == Verdict::broke && row.new_status &&
                options.known.covers(row.id, *row.new_status, pair.fresh.run->environment.device);
    if (!pair.olds.empty() || !pair.is_ok()) {
      row.notes.push_back((row.known ? "known: " : "") + status_note(pair));
    }
    return row;
  }
  const bool only_verified = pair.olds[0].row->phases.empty() && pair.fresh.row->phases.empty();
  if (!only_verified) row.verdict = verdict_by_time(row, 1 + options.threshold_percent / 100);
  if (!only_verified && row.deciding_phase() == nullptr) {
    row.notes.emplace_back("no gated phase was timed on both sides");
  }
  explain(pair, options.screening_rounds, row);
  return row;
}

void sort_worst_first(std::vector<RowChange>& rows) {
  std::ranges::stable_sort(rows, {}, [](const RowChange& row) {
    const PhaseChange* deciding = row.deciding_phase();
    return std::tuple(row.verdict, row.known, deciding == nullptr ? 0 : -deciding->ratio);
  });
}

std::vector<PhaseSummary> summarise(const std::vector<RowChange>& rows) {
  std::vector<PhaseSummary> summaries;
  for (const std::string& key : phase_keys()) {
    std::vector<double> ratios;
    std::vector<double> detectable;
    bool gated = false;
    for (const RowChange& row : rows) {
      const PhaseChange* change = row.phase(key);
      if (change == nullptr) continue;
      ratios.push_back(change->ratio);
      detectable.push_back(change->detectable);
      gated = gated || change->gated;
    }
    if (ratios.empty()) continue;
    summaries.push_back(
        {key, gated, ratios.size(), stats::geometric_mean(ratios), stats::median(detectable)});
  }
  return summaries;
}

std::vector<RowChange> judge_rows(const std::vector<Pair>& pairs, const CompareOptions& options,
                                  bool warmup) {
  std::vector<std::vector<Evidence>> evidence;
  evidence.reserve(pairs.size());
  std::array<std::vector<Evidence*>, 2> families;  // what does not gate must not blunt the gate
  for (const Pair& pair : pairs) {
    for (Evidence& each : evidence.emplace_back(weigh_phases(pair, options, warmup))) {
      families.at(each.change.gated ? 1 : 0).push_back(&each);
    }
  }
  for (const auto& family : families) judge(family, options.threshold_percent);
  std::vector<RowChange> rows;
  rows.reserve(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    rows.push_back(change_of(pairs[i], evidence[i], options));
  }
  sort_worst_first(rows);
  return rows;
}

void require_gate(const Comparison& comparison, const CompareOptions& options) {
  if (options.phases.empty() || !comparison.passes()) return;
  for (const std::string& key : options.phases) {
    if (std::ranges::count(comparison.phases, key, &PhaseSummary::key) > 0) continue;
    throw UsageError(fmt::format("--phase {}: no row has that phase on both sides", key));
  }
}

}  // namespace

Comparison compare(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                   const CompareOptions& options) {
  Comparison comparison;
  comparison.threshold_percent = options.threshold_percent;
  for (const std::string& mismatch : find_mismatches(old_runs, new_run)) {
    if (!options.allow_mismatch) {
      throw UsageError(mismatch + "; --allow-mismatch compares them all the same");
    }
    comparison.warnings.push_back(fmt::format("Mismatch: {}.", mismatch));
  }
  const auto compiled_cold = [](const NamedRun& run) { return run.results.settings.cold_compile; };
  const bool warmup = compiled_cold(new_run) && std::ranges::all_of(old_runs, compiled_cold);
  if (!warmup && std::ranges::count(options.phases, phase::warmup) > 0) {
    throw UsageError("--phase warmup needs runs that were all made with --cold-compile");
  }

  const std::vector<Pair> pairs = pair_rows(old_runs, new_run, options, comparison.warnings);
  for (const NamedRun& run : old_runs) comparison.old_runs.push_back(describe_run(run));
  comparison.new_run = describe_run(new_run);
  comparison.differences = find_differences(old_runs, new_run, pairs);
  comparison.rows = judge_rows(pairs, options, warmup);
  comparison.phases = summarise(comparison.rows);
  require_gate(comparison, options);
  add_warnings(old_runs, new_run, options, comparison);
  return comparison;
}

std::vector<std::string> suspects(const Comparison& screening,
                                  const std::vector<std::string>& phases) {
  const double threshold = 1 + screening.threshold_percent / 100;
  const auto moved = [&](const PhaseChange& each) {
    const bool gated = phases.empty() ? each.gated : std::ranges::count(phases, each.key) > 0;
    return gated && (each.ratio > threshold || each.ratio < 1 / threshold);
  };
  std::vector<std::string> ids;
  for (const RowChange& row : screening.rows) {
    if (std::ranges::any_of(row.phases, moved)) ids.push_back(row.id);
  }
  return ids;
}

std::vector<std::string> parse_phases(const std::vector<std::string>& lists) {
  std::vector<std::string> keys;
  for (const std::string& list : lists) {
    for (const std::string& key : split(lower(list), ',')) {
      if (find_phase(key) == nullptr) {
        throw UsageError(fmt::format("--phase: '{}' is none of {}", key, join(phase_keys(), ", ")));
      }
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace oclperf::reports
