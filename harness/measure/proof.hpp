// Reads a call's trace as evidence of who did the work.
#pragma once

#include <functional>

#include "harness/device/trace.hpp"
#include "harness/results/row.hpp"

namespace oclperf {

DeviceWork device_work_of(const Activity& activity);

/// Why a call that gave the device no command is a `fallback`.
std::string fallback_message(const Activity& activity);

/// Whether a call both fetched an image and sent one with new contents: part of its work was then
/// done on the host. `is_image` tells images from tables and partial sums.
bool did_host_work(const Activity& activity, const std::function<bool(const Transfer&)>& is_image);

/// Whether a call gave the device work. For a case of the driver, a transfer is work too.
inline bool shows_work(const Activity& activity, bool of_driver) {
  return activity.used_device() || (of_driver && activity.transfer_bytes > 0);
}

}  // namespace oclperf
