#include "harness/run/case_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/support/text.hpp"

namespace oclperf {
namespace {

std::string line_of(std::span<const PlannedWorkload> workloads) {
  const Case& of = *workloads.front().workload.of;
  std::map<std::string, std::vector<std::string>> values;  // by axis; the impls under ""
  const auto note = [&](const std::string& key, const std::string& value) {
    if (std::ranges::count(values[key], value) == 0) values[key].push_back(value);
  };
  std::size_t rows = 0;
  for (const PlannedWorkload& planned : workloads) {
    for (const auto& [axis, value] : planned.workload.params()) note(axis, value);
    for (const Row& row : planned.rows) note("", row.impl);
    rows += planned.rows.size();
  }
  std::vector<std::string> others;
  for (const Axis& axis : of.axes) {
    const std::string& name = axis.name();
    if (name == "size" || name == "type" || name == "roi" || values[name].empty()) continue;
    others.push_back(fmt::format("`{}` {}", name, join(values[name], ", ")));
  }
  if (of.inplace_axis && values["inplace"].empty()) others.emplace_back("`inplace` no");
  return fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", of.name, join(values["type"], " "),
                     join(values["size"], " "), join(others, "; "), join(values[""], " "), rows,
                     of.family);
}

}  // namespace

std::string format_case_table(const Plan& plan) {
  std::string text =
      "| case | types | sizes | other axes | impls | rows | family "
      "|\n|---|---|---|---|---|---|---|\n";
  for (auto first = plan.begin(); first != plan.end();) {
    const auto end = std::find_if(first, plan.end(), [&](const PlannedWorkload& each) {
      return each.workload.of != first->workload.of;
    });
    text += line_of({first, end});
    first = end;
  }
  return text;
}

}  // namespace oclperf
