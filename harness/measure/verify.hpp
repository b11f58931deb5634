// The check: poisons the outputs, lets calls run, and judges what they left.
#pragma once

#include <functional>

#include "harness/measure/device_buffers.hpp"

namespace oclperf {

/// `run` makes one or more calls on `contents`, and leaves the outputs in `host`. Beyond the
/// comparators, an element that was never written and a write outside an output's region fail.
Verdict verify_outputs(WorkloadData& data, DeviceBuffers& on_device, Contents contents,
                       HostBuffers& host, const std::function<void()>& run);

/// Says how the inputs on the device differ from `contents`; empty if they do not.
std::string changed_inputs(WorkloadData& data, DeviceBuffers& on_device, Contents contents);

/// Names an output in `host` whose errors lean one way; empty if there is none.
std::string biased_outputs(WorkloadData& data, Contents contents, const HostBuffers& host);

/// The least tolerance that the case gives an output.
double tolerance_of_case(WorkloadData& data);

/// Only the comparators, and the margins, on outputs that are already in `host`.
Verdict judge_outputs(WorkloadData& data, Contents contents, const HostBuffers& host,
                      const std::vector<Object>& results);

}  // namespace oclperf
