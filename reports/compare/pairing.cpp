#include "reports/compare/pairing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/import/formats.hpp"
#include "reports/row_filter.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

const Row& any_row(const Pair& pair) {
  return pair.olds.empty() ? *pair.fresh.row : *pair.olds[0].row;
}

std::vector<Pair> all_pairs(std::span<const NamedRun> old_runs, const Results& new_run) {
  std::vector<Pair> pairs;
  std::unordered_map<std::string, std::size_t> positions;
  const auto pair_of = [&](const Row& row) -> Pair& {
    const auto [position, is_new] = positions.try_emplace(lower(row.id), pairs.size());
    if (is_new) pairs.push_back({row.id, {}, {&new_run, nullptr}});
    return pairs[position->second];
  };
  for (const Row& row : new_run.rows) pair_of(row).fresh.row = &row;
  for (const NamedRun& run : old_runs) {
    for (const Row& row : run.results.rows) pair_of(row).olds.push_back({&run.results, &row});
  }
  const auto failed = [](const Found& old) { return old.row->status != Status::ok; };
  for (Pair& pair : pairs) {
    pair.failed_before =
        pair.fresh.row != nullptr && std::ranges::any_of(pair.olds, [&](const Found& old) {
          return failed(old) && old.row->status == pair.fresh.row->status;
        });
    if (!std::ranges::all_of(pair.olds, failed)) std::erase_if(pair.olds, failed);
  }
  return pairs;
}

void drop_unmapped(std::vector<Pair>& pairs, std::vector<std::string>& warnings) {
  const auto unmapped = [](const Pair& pair) { return any_row(pair).impl == unmapped_impl; };
  const auto first = std::ranges::find_if(pairs, unmapped);
  if (first == pairs.end()) return;
  const std::string example = first->id;
  warnings.push_back(fmt::format("Left out, for matching no workload of oclperf: {}, such as {}.",
                                 counted(std::erase_if(pairs, unmapped), "classic row"), example));
}

}  // namespace

std::vector<Pair> pair_rows(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                            const CompareOptions& options, std::vector<std::string>& warnings) {
  std::vector<Pair> pairs = all_pairs(old_runs, new_run.results);
  std::vector<std::string> ids;
  for (const Pair& pair : pairs) ids.push_back(pair.id);
  const Pattern is_selected = row_filter(options.filters, options.excludes, ids);
  const bool had_common = std::ranges::any_of(pairs, &Pair::on_both_sides);
  std::erase_if(pairs, [&](const Pair& pair) { return !is_selected(pair.id); });
  const auto is_classic = [](const NamedRun& run) {
    return run.results.imported_from == origin::classic;
  };
  if (!is_classic(new_run) || std::ranges::none_of(old_runs, is_classic)) {
    drop_unmapped(pairs, warnings);
  }
  if (std::ranges::none_of(pairs, &Pair::on_both_sides)) {
    std::vector<std::string> names;
    for (const NamedRun& run : old_runs) names.push_back(run.name);
    throw UsageError(fmt::format("{} and {} have no row in common{}", join(names, ", "),
                                 new_run.name, had_common ? " that -f and --exclude select" : ""));
  }
  return pairs;
}

}  // namespace oclperf::reports
