// Reasons to doubt a run's times. Each says what was seen, and what to try.
#pragma once

#include "harness/results/results.hpp"
#include "harness/run/machine.hpp"

namespace oclperf {

/// Before the run: an unfair CPU side, or more threads than `quota_cores`.
std::vector<std::string> setup_warnings(const Results& results, std::optional<double> quota_cores);

/// A machine that was busy or throttled during the rounds.
std::vector<std::string> load_warnings(const Load& load);

/// Times that drift from round to round, and timestamps that cannot be true.
std::vector<std::string> timing_warnings(const Results& results);

}  // namespace oclperf
