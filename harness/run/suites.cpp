#include "harness/run/suites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "harness/case/test.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

void remove_repeats(std::vector<Workload>& workloads) {
  std::set<std::vector<std::string>> seen;
  std::erase_if(workloads, [&](const Workload& each) { return !seen.insert(each.values).second; });
}

/// With `keep_size`, a size among the values is passed over.
std::vector<Workload> with_also(std::vector<Workload> workloads, const Case& of, const Also& also,
                                bool keep_size) {
  for (const std::string& setting : split(also.values, ' ')) {
    const std::vector<std::string> parts = split(setting, '=');
    const std::size_t axis = of.find_axis(parts.front());
    if (parts.size() != 2 || axis == of.axes.size())
      throw std::logic_error(fmt::format("{}: '{}' sets none of its axes", of.name, setting));
    if (keep_size && of.axes[axis].kind() == Axis::Kind::size) continue;
    std::vector<std::string> values = split(parts.back(), ',');
    for (std::string& value : values) value = of.axes[axis].parse(value);
    workloads = with_values(workloads, axis, values);
  }
  return workloads;
}

std::vector<Workload> combinations(const Case& of, Suite suite) {
  std::vector<Workload> workloads{{&of, std::vector<std::string>(of.axes.size())}};
  for (std::size_t axis = 0; axis < of.axes.size(); ++axis) {
    workloads = with_values(workloads, axis, of.axes[axis].values(suite));
  }
  if (of.only.keep) std::erase_if(workloads, std::not_fn(of.only.keep));
  if (suite != Suite::full || of.amend) return workloads;  // a manifest was written for the others
  const std::vector<Workload> usual = workloads;
  for (const Also& also : of.also)
    std::ranges::move(with_also(usual, of, also, false), std::back_inserter(workloads));
  remove_repeats(workloads);
  return workloads;
}

/// Cycles through each axis's values, in a shuffled order that depends on the axis and the pass
/// alone. A new axis therefore leaves the pairings of the others as they were.
std::vector<Workload> covering(const Case& of) {
  std::size_t longest = 0;
  for (const Axis& axis : of.axes) longest = std::max(longest, axis.values(Suite::edge).size());
  std::vector<Workload> workloads(2 * longest, Workload{&of, {}});
  for (const Axis& axis : of.axes) {
    const std::vector<std::string>& values = axis.values(Suite::edge);
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = 0; i < workloads.size(); ++i) {
      if (i % order.size() == 0) {
        const auto seed = hash_text(of.name + axis.leader(), i);
        std::ranges::sort(
            order, {}, [=](std::size_t index) { return hash_bytes(&index, sizeof index, seed); });
      }
      workloads[i].values.push_back(values[order[i % order.size()]]);
    }
  }
  remove_repeats(workloads);
  return workloads;
}

/// For each type, the largest of these workloads.
std::map<std::string, Workload> largest_by_type(std::vector<Workload> workloads) {
  std::ranges::stable_sort(workloads, std::greater(), [](const Workload& each) {
    return cv::Size2d(parse_size(each.get<std::string>("size"))).area();
  });
  std::map<std::string, Workload> largest;
  for (const Workload& each : workloads) largest.try_emplace(each.get<std::string>("type"), each);
  return largest;
}

/// With the default of every axis but the size and the type. OpenCV has a kernel for those.
Workload plain(Workload workload) {
  for (std::size_t i = 0; i < workload.values.size(); ++i) {
    const Axis& axis = workload.of->axes[i];
    if (axis.kind() != Axis::Kind::size && axis.kind() != Axis::Kind::type)
      workload.values[i] = axis.values(Suite::quick).front();
  }
  return workload;
}

/// Adds each further value of an axis, once for each type; `inplace` twice. What a case cannot take
/// of the harness's own axes is left out.
std::vector<Workload> edge_workloads(const Case& of) {
  std::vector<Workload> workloads = covering(of);
  const std::vector<Workload> covered = workloads;
  for (const auto& [type, largest] : largest_by_type(workloads)) {
    for (std::size_t axis = 0; axis < of.axes.size(); ++axis) {
      const auto add = [&](const Workload& further) {
        const bool common = axis == of.pattern_axis || axis == of.inplace_axis;
        if (!common || Test::declare(further).unsupported.empty()) workloads.push_back(further);
      };
      for (const std::string& value : of.axes[axis].further_edge_values()) {
        add(plain(largest).with(axis, value));
        if (axis == of.inplace_axis) add(largest.with(axis, value));
      }
    }
  }
  // Each further workload comes twice: plain and large, and with the awkward values of another.
  for (std::size_t turn = 0; const Also& also : of.also) {
    if (of.amend) break;
    const auto large = with_also({plain(largest_by_type(covered).begin()->second)}, of, also, true);
    for (std::size_t i = 0; i < large.size(); ++i) {
      const Workload awkward = with_also({covered[turn++ % covered.size()]}, of, also, true).at(i);
      for (const Workload& each : {large[i], awkward}) {
        if (Test::declare(each).unsupported.empty()) workloads.push_back(each);
      }
    }
  }
  remove_repeats(workloads);
  return workloads;
}

}  // namespace

Suite parse_suite(std::string_view name) {
  if (same_ignoring_case(name, "quick")) return Suite::quick;
  if (same_ignoring_case(name, "full")) return Suite::full;
  if (same_ignoring_case(name, "edge")) return Suite::edge;
  throw UsageError(fmt::format("bad suite '{}': expected quick, full or edge", name));
}

std::vector<Workload> suite_workloads(const Case& of, Suite suite) {
  std::vector<Workload> all = suite == Suite::edge ? edge_workloads(of) : combinations(of, suite);
  if (of.wanted.empty()) return all;
  std::vector<Workload> wanted;
  for (const Pins& pins : of.wanted) {
    std::vector<Workload> pinned = all;
    for (const auto& [axis, values] : pins) pinned = with_values(pinned, axis, values);
    wanted.insert(wanted.end(), pinned.begin(), pinned.end());
  }
  remove_repeats(wanted);
  return wanted;
}

std::vector<Workload> with_values(const std::vector<Workload>& workloads, std::size_t axis,
                                  const std::vector<std::string>& values) {
  std::vector<Workload> bases = workloads;
  for (Workload& base : bases) base.values[axis].clear();
  remove_repeats(bases);
  if (bases.size() * values.size() > max_plan_rows) {
    throw UsageError(fmt::format("the selection has more than {} rows", max_plan_rows));
  }
  std::vector<Workload> result;
  for (const Workload& base : bases) {
    for (const std::string& value : values) result.emplace_back(base).values[axis] = value;
  }
  remove_repeats(result);
  return result;
}

}  // namespace oclperf
