// Picks the device that the flags ask for.
#pragma once

#include <vector>

#include "harness/results/environment.hpp"
#include "harness/results/settings.hpp"

namespace oclperf {

/// The position in `devices` of the one to use. By default it is the best GPU (discrete before
/// integrated, then the most compute units times clock), else the best of the rest. Throws
/// DeviceError if none fits, and UsageError if the request is ambiguous.
std::size_t select_device(const std::vector<DeviceInfo>& devices, const DeviceRequest& request);

}  // namespace oclperf
