#include "reports/summary/overview.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/text.hpp"
#include "reports/summary.hpp"
#include "reports/summary/groups.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string tally(const Results& results) {
  std::map<Status, int> counts;
  for (const Row& row : results.rows) ++counts[row.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, to_string(status)));
  }
  const auto known = std::ranges::count(results.rows, true, &Row::known);
  return fmt::format("{}: {}{}", counted(results.rows.size(), "row"), join(parts, ", "),
                     known > 0 ? fmt::format(" ({} known)", known) : "");
}

std::string trouble_of(const Row& row) {
  return fmt::format("{}{}", row.known ? "known, " : "",
                     row.status == Status::ok ? host_work_name : to_string(row.status));
}

std::vector<std::string> find_problems(const Results& results) {
  Rows rows = rows_where(results, std::not_fn(&Row::counts_in_summary));
  std::ranges::stable_sort(rows, std::greater(), [](const Row* row) {
    return std::pair(row->is_finding(false), row->status);
  });
  std::vector<std::string> problems;
  for (const Rows& group :
       grouped(rows, [](const Row& row) { return case_and_impl(row) + trouble_of(row); })) {
    const Row& first = *group.front();
    const std::string cause =
        first.status == Status::ok ? host_work_meaning : failure_message(first);
    problems.push_back(fmt::format("{}: {} in {}{} {}: {}", case_and_impl(first), trouble_of(first),
                                   counted(group.size(), "row"),
                                   group.size() > 1 ? ", such as" : ",",
                                   trim(first.param("size") + " " + variant_of(first)), cause));
  }
  return problems;
}

std::vector<std::string> describe_families(const Results& results) {
  const auto moved = summarise_families(results, phase::gpu_total);
  std::vector<std::string> lines;
  for (const auto& [family, resident] : summarise_families(results, phase::gpu)) {
    lines.push_back(fmt::format("{}: {}x resident", family, ratio_digits(resident.geometric_mean)));
    if (const auto found = moved.find(family); found != moved.end())
      lines.back() +=
          fmt::format(" and {}x with transfers", ratio_digits(found->second.geometric_mean));
    lines.back() += ", in the geometric mean of " + counted(resident.rows, "row");
  }
  return lines.size() > 1 ? lines : std::vector<std::string>();
}

}  // namespace

Overview overview_of(const Results& results) {
  return {tally(results),        find_problems(results), find_payoffs(results),
          find_winners(results), find_advice(results),   describe_families(results)};
}

std::string subject_of(const Payoff& payoff) {
  return fmt::format("{} ({}{}{})", payoff.case_name, payoff.impl,
                     payoff.variants.empty() ? "" : "; ", some_of(payoff.variants));
}

}  // namespace oclperf::reports
