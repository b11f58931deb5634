#include "reports/compare/timings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/results/phases.hpp"
#include "harness/stats/baselines.hpp"
#include "harness/support/errors.hpp"
#include "reports/compare/evidence.hpp"
#include "reports/run_date.hpp"

namespace oclperf::reports {
namespace {

struct WeighedPhase {
  Evidence evidence;
  Allowance allowance;
  bool gates_if_far = false;  ///< only a ratio beyond all that the host could do counts
};

using WeighedRow = std::vector<WeighedPhase>;

/// By date; or as they were given, if a date is missing or unclear.
std::vector<const NamedRun*> oldest_first(std::span<const NamedRun> runs) {
  std::vector<const NamedRun*> order;
  for (const NamedRun& run : runs) order.push_back(&run);
  try {
    std::map<const NamedRun*, std::int64_t> seconds;
    for (const NamedRun* run : order) seconds[run] = date_of(*run).seconds;
    std::ranges::stable_sort(order, {}, [&](const NamedRun* run) { return seconds[run]; });
    return order;
  } catch (const UsageError&) {
    return order;
  }
}

/// One phase in all rows.
class PhaseScale {
 public:
  PhaseScale(std::string key, std::span<const NamedRun* const> order, const CompareOptions& options)
      : key_(std::move(key)), order_(order), options_(options) {}

  void add(const Pair& pair, const Allowances& allowances, WeighedRow& row) {
    Side old = side_of(pair.olds, &Row::phases, key_, options_);
    Side fresh = side_of({&pair.fresh, 1}, &Row::phases, key_, options_);
    if (old.runs.empty() || fresh.runs.empty()) return;
    const Allowance allowance = allowances.apply(key_, old);

    stats::RunMeans& means = means_.emplace_back();
    means.old_runs.resize(order_.size());
    means.new_run = stats::log_mean(fresh.runs[0].times);
    double least_step = 1 + options_.threshold_percent / 100;
    for (const RunTimes& run : old.runs) {
      means.old_runs[position(run)] = stats::log_mean(run.times);
      if (run.times.rounds.size() < enough_rounds) least_step = std::max(least_step, coarse_ratio);
    }
    means.least_step = std::log(least_step);
    entries_.push_back({std::move(old), std::move(fresh), allowance, &row});
  }

  /// Appends the phase to each row that was added.
  void weigh_all() {
    const stats::Baselines baselines = stats::fit_baselines(means_);
    const double shared = std::exp(baselines.shared_drift);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      auto& [old, fresh, allowance, row] = entries_[i];
      const stats::Baseline& baseline = baselines.rows[i];
      std::erase_if(old.runs, [&](const RunTimes& run) {
        return std::ranges::count(baseline.runs, position(run)) == 0;
      });
      Evidence evidence = weigh(key_, old, fresh, baseline.drift);
      evidence.change.allowance = {std::min(allowance.ratios.low, shared),
                                   std::max(allowance.ratios.high, shared)};
      if (baseline.slow_since) evidence.change.slow_since = name_of(*order_[*baseline.slow_since]);
      if (options_.first_look_rounds > 0) {
        evidence.looks = 2 * std::max(1.0, static_cast<double>(evidence.change.rounds) /
                                               static_cast<double>(options_.first_look_rounds));
      }
      row->push_back({std::move(evidence), allowance});
    }
  }

 private:
  struct Entry {
    Side old;
    Side fresh;
    Allowance allowance;
    WeighedRow* row;
  };

  static std::string name_of(const NamedRun& run) {
    return run.results.date.empty() ? run.name : fmt::format("{} ({})", run.name, run.results.date);
  }

  [[nodiscard]] std::size_t position(const RunTimes& run) const {
    const auto results = [](const NamedRun* each) { return &each->results; };
    return std::ranges::find(order_, run.source.run, results) - order_.begin();
  }

  std::string key_;
  std::span<const NamedRun* const> order_;
  const CompareOptions& options_;
  std::vector<Entry> entries_;
  std::vector<stats::RunMeans> means_;
};

void mark_gated(WeighedRow& row, const std::vector<std::string>& chosen) {
  static const std::vector<std::string> usual = phase_keys(PhaseInfo::Gates::by_default);
  static const std::vector<std::string> last = phase_keys(PhaseInfo::Gates::as_last_resort);
  const auto mark = [&](const std::vector<std::string>& keys) {
    bool any = false;
    for (WeighedPhase& each : row) {
      PhaseChange& change = each.evidence.change;
      change.gated = std::ranges::count(keys, change.key) > 0;
      any = any || change.gated;
    }
    return any;
  };
  if (!mark(chosen.empty() ? usual : chosen) && chosen.empty()) mark(last);

  // Where nothing else compares, the phases of a changed host gate with their wide allowance.
  const bool another_compares = std::ranges::any_of(row, [](const WeighedPhase& each) {
    return each.evidence.change.gated && !each.allowance.host_changed;
  });
  for (WeighedPhase& each : row) {
    PhaseChange& change = each.evidence.change;
    if (!another_compares || !each.allowance.host_changed || !change.gated) continue;
    change.gated = false;
    each.gates_if_far = !each.allowance.other_machine;
  }
}

}  // namespace

std::vector<std::vector<PhaseChange>> judge_timings(std::span<const NamedRun> old_runs,
                                                    std::span<const Pair> pairs,
                                                    const Allowances& allowances,
                                                    const CompareOptions& options, bool warmup) {
  const std::vector<const NamedRun*> order = oldest_first(old_runs);
  std::vector<WeighedRow> rows(pairs.size());
  for (const PhaseInfo& info : phase_table()) {
    if (info.gates == PhaseInfo::Gates::with_cold_compile && !warmup) continue;
    PhaseScale scale(info.key, order, options);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (pairs[i].on_both_sides()) scale.add(pairs[i], allowances, rows[i]);
    }
    scale.weigh_all();
  }

  std::map<std::pair<bool, bool>, std::vector<Evidence*>> families;  // so none blunts the gate
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (pairs[i].was_ok() && pairs[i].is_ok()) mark_gated(rows[i], options.phases);
    for (WeighedPhase& each : rows[i]) {
      families[{each.evidence.change.gated, each.gates_if_far}].push_back(&each.evidence);
    }
  }
  for (const auto& family : families) judge(family.second, options.threshold_percent);

  std::vector<std::vector<PhaseChange>> changes(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (WeighedPhase& each : rows[i]) {
      PhaseChange& change = changes[i].emplace_back(std::move(each.evidence.change));
      change.gated = change.gated || (each.gates_if_far && change.verdict == Verdict::regressed);
    }
  }
  return changes;
}

}  // namespace oclperf::reports
