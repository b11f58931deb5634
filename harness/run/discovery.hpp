// Lists the devices of every driver, asking each in a process of its own.
#pragma once

#include <string>
#include <vector>

#include "harness/results/environment.hpp"
#include "harness/run/worker_process.hpp"

namespace oclperf {

struct Discovery {
  std::vector<DeviceInfo> devices;    ///< never empty; a position is the index that -d takes
  std::vector<std::string> warnings;  ///< about drivers that crashed or hung when asked
};

/// `driver` is the value of --driver. Throws DeviceError, saying what to install or set, if there
/// is no device.
Discovery discover_devices(const std::string& driver, double timeout_s,
                           const WorkerSetup& setup = {});

}  // namespace oclperf
