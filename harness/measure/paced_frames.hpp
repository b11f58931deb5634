// Frames from host to host at a fixed rate. Each is timed from when it was due, so a stall also
// counts against the frames that waited behind it.
#pragma once

#include "harness/measure/device_buffers.hpp"
#include "harness/results/soak.hpp"

namespace oclperf {

/// Given the frames since its last call, about once a second.
using SoakReport = std::function<void(const SoakedRow&)>;

/// Frames that are still waiting a second after the end never run. Throws RowFailure if one is
/// wrong.
void run_paced_frames(const Context& context, WorkloadData& data, const Impl& impl, Pace pace,
                      const SoakReport& report);

}  // namespace oclperf
