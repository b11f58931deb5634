// The fastest impl of each case, and the fastest value of each choice axis, by `gpu` time.

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/text.hpp"
#include "reports/summary.hpp"
#include "reports/summary/groups.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

double gpu_ms(const Row* row) { return row->median_ms(phase::gpu).value_or(0); }

/// Empty if no workload of the case has two impls.
std::string among_impls(const Rows& of_one_case) {
  std::map<std::string, std::vector<double>> margins;  // over the runner-up, by winner
  std::size_t workloads = 0;
  std::size_t unclear = 0;
  for (Rows rivals : grouped(of_one_case, std::mem_fn(&Row::workload_id))) {
    if (rivals.size() < 2) continue;
    std::ranges::sort(rivals, {}, gpu_ms);
    ++workloads;
    if (clearly_faster(*rivals[0], *rivals[1])) {
      const char* bar = looser_bar_note(*rivals[0]).empty() ? "" : " (on a looser bar)";
      margins[rivals[0]->impl + bar].push_back(gpu_ms(rivals[1]) / gpu_ms(rivals[0]));
    } else {
      ++unclear;
    }
  }
  const auto where = [&](std::size_t count) {
    return workloads == 1 ? "" : fmt::format(" in {} of {} workloads", count, workloads);
  };
  std::vector<std::string> parts;
  for (const auto& [impl, won] : margins) {
    const auto [least, most] = std::ranges::minmax(won);
    parts.push_back(fmt::format("{} wins{}, at {} the speed of the next", impl, where(won.size()),
                                factor_text({least, most})));
  }
  if (unclear > 0) parts.push_back("no clear winner" + where(unclear));
  return parts.empty() ? "" : of_one_case.front()->case_name + ": " + join(parts, "; ");
}

std::string among_choices(const Contest& contest) {
  const auto entry = [](const Row* row) {
    return fmt::format("{} ({} ms)", row->param(row->choice_axis), three_digits(gpu_ms(row)));
  };
  return fmt::format(
      fmt::runtime(contest.clear ? "{}: {} wins over {}" : "{}: no clear winner of {} and {}"),
      contest.title, entry(contest.winner), entry(contest.runner_up));
}

}  // namespace

std::vector<std::string> find_winners(const Results& results) {
  const Rows timed = rows_where(
      results, [](const Row& row) { return row.counts_in_summary() && gpu_ms(&row) > 0; });
  std::vector<std::string> winners;
  for (const Rows& rows : grouped(timed, std::mem_fn(&Row::case_name)))
    winners.push_back(among_impls(rows));
  std::erase(winners, "");
  std::ranges::transform(find_contests(results), std::back_inserter(winners), among_choices);
  return winners;
}

}  // namespace oclperf::reports
