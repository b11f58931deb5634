// Judges the times of all rows: which old runs count, which phases gate, and their verdicts.
#pragma once

#include "reports/compare/allowances.hpp"

namespace oclperf::reports {

/// For each pair, the phases that both sides timed. `warmup` tells whether that one compares.
std::vector<std::vector<PhaseChange>> judge_timings(std::span<const NamedRun> old_runs,
                                                    std::span<const Pair> pairs,
                                                    const Allowances& allowances,
                                                    const CompareOptions& options, bool warmup);

}  // namespace oclperf::reports
