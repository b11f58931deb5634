// What a reader must know before trusting a comparison's verdicts.
#pragma once

#include "reports/compare/compare.hpp"

namespace oclperf::reports {

/// Warns of too few rounds, of a machine that changed, and of what the runs themselves warned of.
void add_warnings(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                  const CompareOptions& options, Comparison& comparison);

}  // namespace oclperf::reports
