#include "reports/summary.hpp"

#include <algorithm>
#include <map>

#include "harness/stats/descriptive.hpp"
#include "reports/summary/groups.hpp"

namespace oclperf::reports {
namespace {

/// Where most of a row's `gpu` times lie.
std::pair<double, double> usual_range(const Phase& times) {
  std::vector<double> medians = times.round_medians_ms();
  std::ranges::sort(medians);
  const std::size_t quarter = medians.size() / 4;
  if (quarter > 0) return {medians[quarter], medians[medians.size() - 1 - quarter]};
  double spread = 0;  // one stall inflates a deviation, but never the distance to the least sample
  for (const RoundTimes& round : times.rounds) {
    spread = std::max(spread, std::min(round.stddev_ms, round.median_ms - round.min_ms));
  }
  return {medians.front() - spread, medians.back() + spread};
}

SpeedupSummary summary_of(const Rows& rows, const std::string& phase_key,
                          const Settings& settings) {
  SpeedupSummary summary;
  std::vector<double> speedups;
  for (const Row* row : rows) {
    const auto speedup = row->speedup(phase_key);
    if (!speedup || !row->counts_in_summary()) continue;
    speedups.push_back(*speedup);
    ++(*speedup > settings.xtop      ? summary.above
       : *speedup < settings.xbottom ? summary.below
                                     : summary.between);
  }
  summary.rows = static_cast<int>(speedups.size());
  if (!speedups.empty()) summary.geometric_mean = stats::geometric_mean(speedups);
  return summary;
}

}  // namespace

bool clearly_faster(const Row& a, const Row& b) {
  return clearly_faster(a.phases.at(phase::gpu), b.phases.at(phase::gpu));
}

bool clearly_faster(const Phase& fast, const Phase& slow) {
  if (fast.rounds.empty() || slow.rounds.empty()) return 1.5 * fast.median_ms <= slow.median_ms;
  return 1.05 * fast.median_ms < slow.median_ms &&
         usual_range(fast).second < usual_range(slow).first;
}

SpeedupSummary summarise_speedups(const Results& results, const std::string& phase_key,
                                  const std::string& impl) {
  return summary_of(
      rows_where(results, [&](const Row& row) { return impl.empty() || row.impl == impl; }),
      phase_key, results.settings);
}

std::map<std::string, SpeedupSummary> summarise_families(const Results& results,
                                                         const std::string& phase_key) {
  std::map<std::string, SpeedupSummary> families;
  for (const Rows& rows :
       grouped(rows_where(results, [](const Row&) { return true; }), family_of)) {
    const SpeedupSummary summary = summary_of(rows, phase_key, results.settings);
    if (summary.rows > 0) families[family_of(*rows.front())] = summary;
  }
  return families;
}

std::vector<Contest> find_contests(const Results& results) {
  std::vector<Contest> contests;
  std::map<std::string, std::vector<const Row*>> rivals;
  for (const Row& row : results.rows) {
    if (row.choice_axis.empty() || !row.counts_in_summary() || !row.median_ms(phase::gpu)) continue;
    const std::string part = "/" + row.choice_axis + "=" + row.param(row.choice_axis);
    std::string title = row.id;
    if (const auto at = title.find(part); at != std::string::npos) title.erase(at, part.size());
    if (!rivals.contains(title)) contests.push_back({title});
    rivals[title].push_back(&row);
  }
  std::erase_if(contests, [&](const Contest& contest) { return rivals[contest.title].size() < 2; });
  for (Contest& contest : contests) {
    std::vector<const Row*>& rows = rivals[contest.title];
    std::ranges::sort(rows, {}, [](const Row* row) { return *row->median_ms(phase::gpu); });
    contest.winner = rows[0];
    contest.runner_up = rows[1];
    contest.clear = clearly_faster(*rows[0], *rows[1]);
  }
  return contests;
}

}  // namespace oclperf::reports
