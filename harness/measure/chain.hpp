// The steps of a chain: each is proved and timed by itself, and the best cut is found and run.
#pragma once

#include "harness/measure/device_phases.hpp"

namespace oclperf {

/// For the `opencv` row of a case with steps, once it has its status. Fills in `steps`, and if
/// `timed` `best_plan`, and names a step that falls back, or at which a wrong result or an error
/// begins.
void measure_chain(const TimingSetup& setup, WorkloadData& data, const Impl& impl, bool timed,
                   Row& row);

}  // namespace oclperf
