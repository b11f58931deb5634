// The workloads of a case in each suite.
#pragma once

#include <vector>

#include "harness/case/registry.hpp"

namespace oclperf {

/// Throws UsageError for an unknown name.
Suite parse_suite(std::string_view name);

/// `quick` and `full` take every combination of their values. `edge` has too many for that, and
/// takes a few that hold every value at least twice, paired differently each time.
std::vector<Workload> suite_workloads(const Case& of, Suite suite);

/// Each of `workloads` with each of `values` on one axis, without repeats.
std::vector<Workload> with_values(const std::vector<Workload>& workloads, std::size_t axis,
                                  const std::vector<std::string>& values);

}  // namespace oclperf
