// Runs a plan's rounds: each in a fresh worker and an order of its own, each outcome journaled.
#pragma once

#include <cstdio>

#include "harness/run/plan.hpp"
#include "harness/run/result_folder.hpp"
#include "harness/run/supervisor.hpp"

namespace oclperf {

/// `results` starts with the plan's rows, unmeasured, and gains every outcome as it arrives.
void run_rounds(const Plan& plan, const KnownList& known, Supervisor& supervisor,
                const ResultFolder& folder, std::FILE* progress_stream, Results& results);

}  // namespace oclperf
