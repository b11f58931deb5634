#include "reports/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "harness/results/facts.hpp"
#include "harness/results/shard.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::size_t shard_count(const Results& results) {
  return results.settings.shard.empty() ? 0 : Shard::parse(results.settings.shard).count;
}

/// Returns what is worth a warning.
std::vector<std::string> require_alike(const NamedRun& first, const NamedRun& part) {
  if (!part.results.imported_from.empty()) {
    throw UsageError(
        fmt::format("{} is {}: merge result folders", part.name, describe_origin(part.results)));
  }
  auto [fatal, notable] = run_differences(first.results, part.results);
  if (shard_count(first.results) != shard_count(part.results)) {
    fatal.push_back(fmt::format("its number of shards ({}, not {})", shard_count(part.results),
                                shard_count(first.results)));
  } else if (first.results.whole_plan != part.results.whole_plan) {
    fatal.emplace_back("its selection of rows");
  }
  const auto differs = [&](const std::vector<std::string>& what) {
    return fmt::format("{} differs from {} in {}", part.name, first.name, join(what, ", "));
  };
  if (!fatal.empty()) throw UsageError(differs(fatal));
  return notable.empty() ? notable : std::vector{differs(notable)};
}

std::vector<std::string> missing_shards(const std::vector<NamedRun>& parts) {
  std::vector<const NamedRun*> holders(shard_count(parts.front().results));
  if (holders.empty()) return {};
  for (const NamedRun& part : parts) {
    const Shard shard = Shard::parse(part.results.settings.shard);
    if (const NamedRun* other = std::exchange(holders[shard.number - 1], &part)) {
      throw UsageError(
          fmt::format("shard {} is doubled: {} and {}", shard.text(), other->name, part.name));
    }
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    if (holders[i] == nullptr) missing.push_back(Shard{i + 1, holders.size()}.text());
  }
  return missing;
}

std::vector<Row> take_rows(std::vector<NamedRun>& parts) {
  std::vector<Row> rows;
  std::unordered_map<std::string, const NamedRun*> holders;
  for (NamedRun& part : parts) {
    for (Row& row : std::exchange(part.results.rows, {})) {
      if (const NamedRun* other = std::exchange(holders[row.id], &part)) {
        throw UsageError(
            fmt::format("the row {} is doubled: {} and {}", row.id, other->name, part.name));
      }
      rows.push_back(std::move(row));
    }
  }
  std::ranges::stable_sort(rows, {}, &Row::position);
  for (Row& row : rows) row.position = 0;
  return rows;
}

/// Shards from several machines give the whole a host id of its own, which only the same shards on
/// the same machines have again.
void merge_machines(const std::vector<NamedRun>& parts, Results& whole) {
  std::map<std::string, std::string> by_shard;
  std::set<std::string> machines;
  whole.controls.clear();
  for (const NamedRun& part : parts) {
    const Environment& environment = part.results.environment;
    const std::string machine = environment.os.host_id + environment.device.card_id;
    by_shard[part.results.settings.shard] += machine;
    machines.insert(machine);
    append(whole.controls, part.results.controls);
  }
  if (machines.size() == 1) return;
  std::uint64_t hash = 0;
  for (const auto& entry : by_shard) hash = hash_text(entry.second, hash);
  whole.environment.os.host_id = "host:" + to_hex(hash);
  whole.environment.device.card_id.clear();
}

}  // namespace

Results merge(std::vector<NamedRun> parts, bool partial) {
  std::vector<std::string> gaps;
  for (const NamedRun& part : parts) {
    if (!part.results.complete) gaps.push_back(part.name + " is unfinished");
  }
  // One that was killed before its plan was written tells nothing of itself.
  std::erase_if(parts, [](const NamedRun& part) { return part.results == Results(); });
  if (parts.empty()) throw UsageError("there is nothing to merge");

  std::vector<std::string> warnings;
  for (const NamedRun& part : parts) {
    std::vector<std::string> more = require_alike(parts.front(), part);
    more.insert(more.end(), part.results.warnings.begin(), part.results.warnings.end());
    std::ranges::copy_if(more, std::back_inserter(warnings), [&](const std::string& each) {
      return std::ranges::count(warnings, each) == 0;
    });
  }
  if (const auto missing = missing_shards(parts); !missing.empty()) {
    gaps.push_back(fmt::format(
        fmt::runtime(missing.size() == 1 ? "shard {} is missing" : "shards {} are missing"),
        join(missing, ", ")));
  }
  if (!gaps.empty() && !partial) {
    throw UsageError(join(gaps, "; ") +
                     ". Finish them with --resume, or merge the rest with --partial");
  }

  std::vector<Row> rows = take_rows(parts);
  Results whole = parts.front().results;
  for (const NamedRun& part : parts) whole.date = std::min(whole.date, part.results.date);
  whole.rows = std::move(rows);
  merge_machines(parts, whole);
  whole.complete = gaps.empty();
  whole.warnings = std::move(gaps);
  whole.warnings.insert(whole.warnings.end(), warnings.begin(), warnings.end());
  whole.settings.shard.clear();
  whole.whole_plan.clear();
  return whole;
}

}  // namespace oclperf::reports
