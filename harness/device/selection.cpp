#include "harness/device/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

auto rank(const DeviceInfo& device) {
  return std::tuple(device.is_gpu(), !device.unified_memory,
                    long{device.compute_units} * device.clock_mhz);
}

bool is_index(const std::string& text, std::size_t device_count) {
  // A longer number, such as 4090, is part of a name.
  return !text.empty() &&
         text.size() <= std::max<std::size_t>(2, std::to_string(device_count).size()) &&
         text.find_first_not_of("0123456789") == std::string::npos;
}

std::string listed(const std::vector<DeviceInfo>& devices) {
  std::string text;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    text += fmt::format("\n  {}: {} ({})", i, devices[i].name, devices[i].type);
  }
  return text;
}

}  // namespace

std::size_t select_device(const std::vector<DeviceInfo>& devices, const DeviceRequest& request) {
  const std::string wanted = lower(trim(request.device));
  const bool by_type = wanted.empty() || wanted == "gpu" || wanted == "cpu";
  const bool by_index = is_index(wanted, devices.size());
  std::vector<std::size_t> fitting;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const DeviceInfo& device = devices[i];
    bool fits = lower(device.name + " " + device.platform).find(wanted) != std::string::npos;
    if (by_type) fits = wanted.empty() || device.type == wanted;
    if (by_index) fits = std::stoul(wanted) == i;
    if (fits && (!request.cpu_ocl || device.type == "cpu")) fitting.push_back(i);
  }
  if (fitting.empty()) {
    const std::string asked = trim((request.cpu_ocl ? "-c " : "") +
                                   (wanted.empty() ? "" : "-d " + shell_word(request.device)));
    throw DeviceError(fmt::format(
        "no OpenCL device fits {}. Install its driver, or name one with --driver. The devices:{}",
        asked, listed(devices)));
  }
  if (!by_type && fitting.size() > 1) {
    throw UsageError(fmt::format("-d {} is ambiguous: it fits {} devices; give an index:{}",
                                 shell_word(request.device), fitting.size(), listed(devices)));
  }
  return std::ranges::max(fitting, {}, [&](std::size_t i) { return rank(devices[i]); });
}

}  // namespace oclperf
