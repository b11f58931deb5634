// Takes Google Benchmark's JSON apart one benchmark at a time, so that a large file costs little
// more memory than its text.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace oclperf::reports {

/// Calls `take` with each object in `benchmarks`, and returns the `context`. Both keep only their
/// strings, numbers and booleans. Throws UsageError.
nlohmann::json for_each_gbench_entry(std::string text,
                                     const std::function<void(const nlohmann::json&)>& take);

}  // namespace oclperf::reports
