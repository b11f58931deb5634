#include "reports/rank/ranking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/results/phases.hpp"
#include "harness/stats/change.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/rank/prices.hpp"
#include "reports/row_filter.hpp"
#include "reports/summary/groups.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// One id's row in each run; null where a run lacks it.
using Rivals = std::vector<const Row*>;

const Row& any_row(const Rivals& rivals) { return **std::ranges::find_if(rivals, std::identity()); }

std::vector<Rivals> selected_rivals(std::span<const NamedRun> runs, const RankOptions& options) {
  std::map<std::string, Rivals> by_id;
  std::vector<std::string> ids;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const Row& row : runs[run].results.rows) {
      const auto [found, is_new] = by_id.try_emplace(lower(row.id), runs.size());
      if (is_new) ids.push_back(row.id);
      found->second[run] = &row;
    }
  }
  const Pattern is_selected = row_filter(options.filters, options.excludes, ids);
  std::vector<Rivals> selected;
  for (const std::string& id : ids) {
    if (is_selected(id)) selected.push_back(std::move(by_id[lower(id)]));
  }
  if (selected.empty()) throw UsageError("no row of these runs is selected");
  return selected;
}

bool all_timed(const Rivals& rivals, const std::string& key) {
  return std::ranges::all_of(rivals, [&](const Row* row) {
    return row != nullptr && row->counts_in_summary() && row->median_ms(key).value_or(0) > 0;
  });
}

bool had_same_inputs(const Rivals& rivals) {
  std::set<std::string> fingerprints{""};
  for (const Row* row : rivals) fingerprints.insert(row->fingerprint);
  return fingerprints.size() <= 2;
}

template <class Wanted>
std::vector<Rivals> rivals_where(const std::vector<Rivals>& all, Wanted wanted) {
  std::vector<Rivals> some;
  std::ranges::copy_if(all, std::back_inserter(some), wanted);
  return some;
}

/// The speed is in calls a millisecond. A round is a fresh process, in which all rows may be fast
/// or slow together, so the interval comes from the rounds' means and not from the rows.
Speed speed_of(std::string name, const std::vector<Rivals>& rows, std::size_t run,
               const std::string& key) {
  std::vector<double> medians_ms;
  std::size_t rounds = SIZE_MAX;
  for (const Rivals& rivals : rows) {
    const Phase& times = rivals[run]->phases.at(key);
    medians_ms.push_back(times.median_ms);
    rounds = std::min(rounds, times.rounds.size());
  }
  const double mean_ms = stats::geometric_mean(medians_ms);
  Speed speed{std::move(name), rows.size(), mean_ms, 1 / mean_ms, {}};
  if (rounds < 2) return speed;
  std::vector<double> logs(rounds);
  for (const Rivals& rivals : rows) {
    const Phase& times = rivals[run]->phases.at(key);
    for (std::size_t i = 0; i < rounds; ++i)
      logs[i] += std::log(times.rounds[i].median_ms) / static_cast<double>(rows.size());
  }
  const double factor = std::exp(stats::margin_of_mean(logs));
  if (std::isfinite(factor)) speed.interval = {speed.speed / factor, speed.speed * factor};
  return speed;
}

void divide(Speed& speed, double by) {
  speed.speed /= by;
  if (speed.interval) speed.interval = {speed.interval->low / by, speed.interval->high / by};
}

std::vector<Shortfall> shortfalls(const std::vector<Rivals>& selected, std::size_t run) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Rivals& rivals : selected) {
    const Row* row = rivals[run];
    if (row == nullptr || !row->counts_in_summary())
      by_reason[row == nullptr ? "not run" : status_text(*row)].push_back(any_row(rivals).id);
  }
  std::vector<Shortfall> found;
  found.reserve(by_reason.size());
  for (auto& [reason, ids] : by_reason) found.push_back({reason, std::move(ids)});
  return found;
}

/// Over the rows that have joules in every run that measured any.
void set_watts(const std::vector<Rivals>& shared, std::vector<RankedRun>& runs) {
  const auto watts = [](const Row* row) {
    const double ms = row->median_ms(phase::gpu).value_or(0);
    return ms > 0 ? 1000 * row->gpu_joules.value_or(0) / ms : 0;
  };
  std::set<std::size_t> metered;
  for (const Rivals& rivals : shared) {
    for (std::size_t run = 0; run < runs.size(); ++run) {
      if (watts(rivals[run]) > 0) metered.insert(run);
    }
  }
  const auto rows = rivals_where(shared, [&](const Rivals& rivals) {
    return std::ranges::all_of(metered, [&](std::size_t run) { return watts(rivals[run]) > 0; });
  });
  if (rows.empty()) return;
  for (const std::size_t run : metered) {
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(),
                           [&](const Rivals& rivals) { return watts(rivals[run]); });
    runs[run].watts = stats::geometric_mean(values);
  }
}

RankedRun measure_run(const NamedRun& named, std::size_t run, const std::vector<Rivals>& shared,
                      const std::string& key) {
  const Results& results = named.results;
  RankedRun ranked;
  ranked.label = results.label.empty() ? named.name : results.label;
  ranked.device = results.environment.device.name;
  ranked.driver = results.environment.device.driver_version;
  ranked.file = named.name;
  ranked.complete = results.complete;
  ranked.facts = facts_of(results);
  ranked.overall = speed_of(key, shared, run, key);
  for (const std::string& each : phase_keys()) {
    const auto rows =
        rivals_where(shared, [&](const Rivals& rivals) { return all_timed(rivals, each); });
    if (!rows.empty() && (each != phase::warmup || each == key))
      ranked.phases.push_back(speed_of(each, rows, run, each));
  }
  std::map<std::string, std::vector<Rivals>> by_family;
  for (const Rivals& rivals : shared) {
    by_family[family_of(*rivals.front())].push_back(rivals);
    ranked.times_ms.push_back(*rivals[run]->median_ms(key));
  }
  for (const auto& [family, rows] : by_family)
    ranked.families.push_back(speed_of(family, rows, run, key));
  return ranked;
}

void order_and_scale(std::vector<RankedRun>& runs) {
  std::ranges::stable_sort(runs, std::greater(),
                           [](const RankedRun& run) { return run.overall.speed; });
  const RankedRun last = runs.back();
  for (RankedRun& run : runs) {
    divide(run.overall, last.overall.speed);
    for (std::size_t i = 0; i < run.phases.size(); ++i) divide(run.phases[i], last.phases[i].speed);
    for (std::size_t i = 0; i < run.families.size(); ++i)
      divide(run.families[i], last.families[i].speed);
  }
  for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
    const auto& ahead = runs[i].overall.interval;
    const auto& behind = runs[i + 1].overall.interval;
    runs[i].clear_of_next = ahead && behind && ahead->low > behind->high;
  }
}

/// What makes the ranking less than a fair race between devices.
std::vector<std::string> rank_warnings(std::span<const NamedRun> runs) {
  const auto differ = [&](auto value_of) {
    return std::ranges::any_of(runs, [&](const NamedRun& run) {
      return value_of(run.results) != value_of(runs.front().results);
    });
  };
  std::vector<std::string> warnings;
  const auto warn_if = [&](bool condition, const char* text) {
    if (condition) warnings.emplace_back(text);
  };
  warn_if(differ([](const Results& run) { return run.settings.cold; }),
          "Some runs had cold caches (--cold) and some warm ones.");
  warn_if(differ([](const Results& run) { return run.settings.tuned.empty(); }),
          "Some runs were tuned (--tuned) and some not.");
  warn_if(differ([](const Results& run) { return run.kernel_clock; }),
          "The kernel phase was timed by different clocks, which differ by about 2 µs a launch.");
  warn_if(differ([](const Results& run) { return run.environment.opencv.version; }),
          "The runs used different versions of OpenCV, and so perhaps other kernels.");
  for (const NamedRun& run : runs) {
    if (!run.results.complete) warnings.push_back(run.name + " is incomplete.");
  }
  return warnings;
}

/// The most that two runs differ in the `cpu` phase, which uses no device.
double host_spread(const std::vector<RankedRun>& runs) {
  std::vector<double> speeds{1};
  for (const RankedRun& run : runs) {
    const auto cpu = std::ranges::find(run.phases, phase::cpu, &Speed::name);
    if (cpu != run.phases.end()) speeds.push_back(cpu->speed);
  }
  return std::ranges::max(speeds) / std::ranges::min(speeds);
}

}  // namespace

std::optional<double> RankedRun::speed_per_price() const {
  return price ? std::optional(overall.speed / *price) : std::nullopt;
}
std::optional<double> RankedRun::speed_per_watt() const {
  return watts ? std::optional(overall.speed / *watts) : std::nullopt;
}

Ranking rank(std::span<const NamedRun> runs, const RankOptions& options) {
  if (runs.size() < 2) throw UsageError("rank needs two runs or more");
  const std::vector<Rivals> selected = selected_rivals(runs, options);
  const auto passed = rivals_where(
      selected, [&](const Rivals& rivals) { return all_timed(rivals, options.phase); });
  const auto shared = rivals_where(passed, had_same_inputs);
  if (shared.empty()) {
    throw UsageError(
        passed.empty()
            ? fmt::format("no row is ok, with a {} time, in all of the runs", options.phase)
            : "the runs had other inputs in every row: give them one --seed and --image");
  }
  Ranking ranking{options.phase, {}, selected.size() - shared.size(), {}, rank_warnings(runs)};
  if (shared.size() < passed.size())
    ranking.warnings.push_back(fmt::format("Left out, since the runs had other inputs: {}.",
                                           counted(passed.size() - shared.size(), "row")));
  for (const Rivals& rivals : shared) ranking.shared_ids.push_back(rivals.front()->id);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    ranking.runs.push_back(measure_run(runs[run], run, shared, options.phase));
    ranking.runs.back().could_not = shortfalls(selected, run);
  }
  set_watts(shared, ranking.runs);
  set_prices(options.prices, ranking.runs);
  order_and_scale(ranking.runs);
  const double spread = host_spread(ranking.runs);
  if (spread > 1.15 && find_phase(options.phase)->host_bound && options.phase != phase::cpu) {
    ranking.warnings.push_back(
        fmt::format("The hosts differ by {}x in the cpu phase, and their speed is part of the {} "
                    "phase. --phase kernel depends on them least.",
                    ratio_digits(spread), options.phase));
  }
  return ranking;
}

}  // namespace oclperf::reports
