// Describes the environment from inside a worker, where the libraries are those really loaded.
#pragma once

#include "harness/results/environment.hpp"

namespace oclperf {

Environment survey(DeviceInfo device);

/// oclperf's own version.
const char* version();

}  // namespace oclperf
