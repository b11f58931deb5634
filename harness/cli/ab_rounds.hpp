// Which rounds `ab` runs: a screening, fresh ones for the suspects, and more for undecided rows.
#pragma once

#include <array>

#include "harness/cli/commands.hpp"
#include "harness/run/run.hpp"
#include "reports/compare/compare.hpp"

namespace oclperf::cli {

/// `options` as `ab` needs them, for a run with that many fresh rounds.
reports::CompareOptions options_for_ab(reports::CompareOptions options, int rounds);

/// Throws a Failure if a side cannot go on.
void run_ab_rounds(std::array<Run, 2>& sides, int rounds, const Flags& flags,
                   const reports::CompareOptions& options);

/// For `git bisect run`: bad if a row fails, good if none can be slower than the threshold allows.
ExitCode bisect_answer(const reports::Comparison& comparison);

}  // namespace oclperf::cli
