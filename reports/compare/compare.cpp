#include "reports/compare/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/causes.hpp"
#include "reports/compare/differences.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/compare/sensitivity.hpp"
#include "reports/compare/statuses.hpp"
#include "reports/compare/timings.hpp"
#include "reports/compare/warnings.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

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

RowChange change_of(const Pair& pair, std::vector<PhaseChange> phases,
                    const CompareOptions& options) {
  RowChange row;
  row.id = pair.id;
  if (!pair.olds.empty()) row.old_status = pair.olds[0].row->status;
  if (pair.fresh.row != nullptr) row.new_status = pair.fresh.row->status;
  row.phases = std::move(phases);
  if (judge_by_status(pair, options.known, row)) return row;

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
    PhaseSummary summary{key};
    for (const RowChange& row : rows) {
      const PhaseChange* change = row.phase(key);
      if (change == nullptr) continue;
      ratios.push_back(change->ratio);
      detectable.push_back(change->detectable);
      summary.gated = summary.gated || change->gated;
      ++summary.counts[change->verdict];
    }
    if (ratios.empty()) continue;
    summary.rows = ratios.size();
    summary.geometric_mean = stats::geometric_mean(ratios);
    summary.detectable = stats::median(detectable);
    summaries.push_back(std::move(summary));
  }
  return summaries;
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
  for (const NamedRun& run : old_runs) {
    comparison.old_runs.push_back(describe_run(run));
    if (run.results.ceilings) comparison.old_ceilings = run.results.ceilings;
  }
  comparison.new_run = describe_run(new_run);
  comparison.title = title_of(new_run.results);
  comparison.complete =
      new_run.results.complete &&
      std::ranges::all_of(old_runs, [](const NamedRun& run) { return run.results.complete; });
  comparison.new_ceilings = new_run.results.ceilings;
  comparison.differences = find_differences(old_runs, new_run, pairs);

  const Allowances allowances(old_runs, new_run.results, pairs, options);
  auto timings = judge_timings(old_runs, pairs, allowances, options, warmup);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    comparison.rows.push_back(change_of(pairs[i], std::move(timings[i]), options));
    const Found& source = pairs[i].fresh.row != nullptr ? pairs[i].fresh : pairs[i].olds.front();
    if (comparison.rows.back().verdict != Verdict::same && source.run->imported_from.empty())
      comparison.rows.back().repeat =
          repeat_command(*source.row, source.run->settings, program_of(*source.run));
  }
  sort_worst_first(comparison.rows);
  comparison.phases = summarise(comparison.rows);
  require_gate(comparison, options);
  rate_sensitivity(options, comparison);
  comparison.machine = machine_text(allowances.machine_signs(), comparison);
  std::ranges::copy(allowances.warnings(), std::back_inserter(comparison.warnings));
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
