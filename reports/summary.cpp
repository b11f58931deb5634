#include "reports/summary.hpp"

#include <algorithm>
#include <map>

#include "harness/stats/descriptive.hpp"

namespace oclperf::reports {
namespace {

std::vector<double> sorted_rounds(const Row& row) {
  std::vector<double> medians = row.phases.at(phase::gpu).round_medians_ms();
  std::ranges::sort(medians);
  return medians;
}

bool clearly_faster(const Row& a, const Row& b) {
  const std::vector<double> fast = sorted_rounds(a);
  const std::vector<double> slow = sorted_rounds(b);
  return !fast.empty() && !slow.empty() &&
         fast[fast.size() - 1 - fast.size() / 4] < slow[slow.size() / 4];
}

}  // namespace

SpeedupSummary summarise_speedups(const Results& results, const std::string& phase_key,
                                  const std::string& impl) {
  SpeedupSummary summary;
  std::vector<double> speedups;
  for (const Row& row : results.rows) {
    const auto speedup = row.speedup(phase_key);
    if (!speedup || !row.counts_in_summary() || (!impl.empty() && row.impl != impl)) continue;
    speedups.push_back(*speedup);
    ++(*speedup > results.settings.xtop      ? summary.above
       : *speedup < results.settings.xbottom ? summary.below
                                             : summary.between);
  }
  summary.rows = static_cast<int>(speedups.size());
  if (!speedups.empty()) summary.geometric_mean = stats::geometric_mean(speedups);
  return summary;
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
