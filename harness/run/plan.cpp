#include "harness/run/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/case/test.hpp"
#include "harness/run/filter.hpp"
#include "harness/run/suites.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Axis name in lower case -> values as typed.
using Overrides = std::map<std::string, std::vector<std::string>>;

Overrides parse_overrides(const std::vector<std::string>& settings) {
  Overrides overrides;
  for (const std::string& setting : settings) {
    const auto equals = setting.find('=');
    const std::string name = lower(trim(setting.substr(0, equals)));
    if (equals == std::string::npos || name.empty()) {
      throw UsageError(fmt::format("bad --set '{}': write AXIS=VALUE, such as ksize=3,5", setting));
    }
    auto values = split(setting.substr(equals + 1), ',');
    std::erase(values, "");
    if (values.empty()) throw UsageError(fmt::format("no value is given for {}", name));
    // These two mean the same in every case, so they are wrong whatever is selected.
    for (const std::string& value : values) {
      if (name == "size") parse_size(value);
      if (name == "type") parse_type(value);
      overrides[name].push_back(value);
    }
  }
  return overrides;
}

std::vector<Row> selected_rows(const Workload& workload, const Declaration& declaration,
                               const RowFilter& filter) {
  std::vector<Row> rows;
  for (const Impl& impl : declaration.impls) {
    Row row;
    row.id = workload.id() + "/" + impl.name;
    if (!filter.accepts(row.id)) continue;
    row.case_name = workload.of->name;
    row.family = workload.of->family;
    row.params = workload.params();
    row.impl = impl.name;
    row.per_frame = declaration.per_frame;
    row.choice_axis = declaration.choice_axis;
    row.limit = declaration.least_work();
    rows.push_back(std::move(row));
  }
  return rows;
}

/// A bad value matters only if its case turns out to be selected, so it is told in `bad_value`.
std::vector<Workload> workloads_of(const Case& of, Suite suite, const Overrides& overrides,
                                   std::string& bad_value) {
  std::vector<Workload> workloads = suite_workloads(of, suite);
  for (std::size_t axis = 0; axis < of.axes.size(); ++axis) {
    const auto typed = overrides.find(lower(of.axes[axis].name()));
    if (typed == overrides.end()) continue;
    std::vector<std::string> values;
    try {
      for (const std::string& value : typed->second) values.push_back(of.axes[axis].parse(value));
    } catch (const UsageError& error) {
      bad_value = error.what();
      continue;
    }
    // A workload that an Also added for one value has no reason to be with another.
    if (suite == Suite::full && !of.amend && of.axes[axis].kind() != Axis::Kind::size) {
      std::erase_if(workloads, [&](const Workload& each) {
        const std::string& own = each.values[axis];
        return std::ranges::count(of.axes[axis].values(suite), own) +
                   std::ranges::count(values, own) ==
               0;
      });
    }
    workloads = with_values(workloads, axis, values);
  }
  return workloads;
}

void require_within_limit(std::size_t rows) {
  if (rows > max_plan_rows)
    throw UsageError(fmt::format("the selection has more than {} rows", max_plan_rows));
}

Plan plan_case(const Case& of, Suite suite, const Overrides& overrides, const RowFilter& filter) {
  std::string bad_value;
  Plan plan;
  for (Workload& workload : workloads_of(of, suite, overrides, bad_value)) {
    Declaration declared = Test::declare(workload);
    auto rows = selected_rows(workload, declared, filter);
    if (rows.empty()) continue;
    plan.push_back({std::move(workload), std::move(rows), std::move(declared.defects),
                    std::move(declared.samples)});
    for (const Impl& impl : declared.impls) {
      if (impl.guarded) plan.back().manifest_impls.push_back(impl.name);
    }
  }
  if (!plan.empty() && !bad_value.empty()) throw UsageError(of.name + ": " + bad_value);
  return plan;
}

void require_axes(const Plan& plan, const Overrides& overrides) {
  std::set<std::string> names;
  for (const PlannedWorkload& planned : plan) {
    for (const Axis& axis : planned.workload.of->axes) names.insert(lower(axis.name()));
  }
  for (const auto& entry : overrides) {
    if (names.contains(entry.first)) continue;
    throw UsageError(fmt::format("no selected case has an axis '{}'; they have {}", entry.first,
                                 join({names.begin(), names.end()}, ", ")));
  }
}

}  // namespace

std::vector<Row> rows_of(const Plan& plan) {
  std::vector<Row> rows;
  for (const PlannedWorkload& planned : plan) {
    rows.insert(rows.end(), planned.rows.begin(), planned.rows.end());
  }
  return rows;
}

std::string suite_name(const Selection& selection) {
  if (!selection.suite.empty()) return lower(selection.suite);
  return selection.filters.empty() ? "quick" : "full";
}

std::vector<std::string> with_picture_size(std::vector<std::string> overrides,
                                           const std::string& image) {
  for (std::string& setting : overrides) {
    const auto equals = setting.find('=');
    if (equals == std::string::npos || lower(trim(setting.substr(0, equals))) != "size") continue;
    std::vector<std::string> values = split(setting.substr(equals + 1), ',');
    for (std::string& value : values) {
      if (lower(value) != "image") continue;
      if (image.empty())
        throw UsageError("--size image needs --image, the picture whose size it is");
      value = format_size(load_pixels(image).size());
      setting = "size=" + join(values, ",");
    }
  }
  return overrides;
}

Plan make_plan(const Registry& registry, const Selection& selection) {
  const Suite suite = parse_suite(suite_name(selection));
  const Overrides overrides = parse_overrides(selection.overrides);
  const RowFilter filter(registry, selection);
  const std::set<std::string> families = registry.families(selection.families);
  // Counting is quicker than declaring.
  if (selection.filters.empty() && selection.excludes.empty() && selection.families.empty()) {
    std::size_t least_rows = 0;
    for (std::string ignored; const Case& of : registry.cases()) {
      require_within_limit(least_rows += workloads_of(of, suite, overrides, ignored).size());
    }
  }
  Plan plan;
  std::size_t rows = 0;
  for (const Case& of : registry.cases()) {
    if (!families.contains(of.family)) continue;
    for (PlannedWorkload& planned : plan_case(of, suite, overrides, filter)) {
      rows += planned.rows.size();
      plan.push_back(std::move(planned));
    }
    require_within_limit(rows);
  }
  if (plan.empty()) {
    std::string flags;
    for (const std::string& text : selection.filters) flags += " -f " + shell_word(text);
    for (const std::string& text : selection.excludes) flags += " --exclude " + shell_word(text);
    for (const std::string& text : selection.families) flags += " --family " + shell_word(text);
    const bool has_wildcard = flags.find_first_of("*?") != std::string::npos;
    throw UsageError(fmt::format(
        "no row of the {0} suite matches{1}; `oclperf list --suite {0}` "
        "shows its rows{2}{3}",
        suite_name(selection), flags, has_wildcard ? "; " : "", has_wildcard ? regex_hint : ""));
  }
  require_axes(plan, overrides);
  filter.warn_of_idle_patterns();
  return plan;
}

Plan shard_of(Plan plan, Shard shard) {
  if (shard.count > plan.size()) {
    throw UsageError(fmt::format("--shard {}: there are more shards than workloads ({})",
                                 shard.text(), plan.size()));
  }
  std::vector<std::pair<double, std::size_t>> largest_first;
  std::size_t position = 0;
  for (PlannedWorkload& planned : plan) {
    double bytes = 0;
    for (Row& row : planned.rows) {
      row.position = ++position;
      bytes += row.limit.value_or(Limit()).bytes;
    }
    largest_first.emplace_back(-bytes, largest_first.size());
  }
  std::ranges::sort(largest_first);
  for (std::size_t i = 0; i < largest_first.size(); ++i) {
    const std::size_t turn = i % (2 * shard.count);  // there and back
    if (std::min(turn + 1, 2 * shard.count - turn) != shard.number)
      plan[largest_first[i].second].rows.clear();
  }
  std::erase_if(plan, [](const PlannedWorkload& planned) { return planned.rows.empty(); });
  return plan;
}

std::string hash_of(const Plan& plan) {
  std::uint64_t hash = 0;
  for (const PlannedWorkload& planned : plan) {
    for (const Row& row : planned.rows) hash = hash_text(row.id, hash);
  }
  return to_hex(hash);
}

}  // namespace oclperf
