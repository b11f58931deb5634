#include "harness/run/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr const char* advice =
    "Install your GPU's OpenCL driver, or pocl-opencl-icd for a device on the CPU. If a driver is "
    "installed but not registered in /etc/OpenCL/vendors, name its library with --driver or "
    "OCL_ICD_VENDORS, such as --driver libnvidia-opencl.so.1.";

bool is_idle_rusticl(const std::string& library) {
  return lower(library).find("rusticl") != std::string::npos &&
         std::getenv("RUSTICL_ENABLE") == nullptr;
}

/// Asks through the loader and asks the library itself. A loader can hang on a library that is no
/// ICD, so one that nobody registered or named is asked itself first. NVIDIA's is an ICD alone.
std::vector<DeviceInfo> devices_of(const std::string& library, bool registered, double timeout_s,
                                   const WorkerSetup& setup) {
  std::vector<DeviceInfo> devices;
  const bool plain_first = !registered && library.find("libnvidia-opencl") == std::string::npos;
  for (const bool plain : {plain_first, !plain_first}) {
    if (!devices.empty()) break;
    WorkerProcess worker(driver_variables(library, plain), timeout_s, setup);
    for (DeviceInfo device : worker.ask({{"request", "devices"}})) {
      device.driver_library = library;
      device.plain_driver = plain;
      devices.push_back(std::move(device));
    }
    worker.dismiss();
  }
  return devices;
}

}  // namespace

Discovery discover_devices(const std::string& driver, double timeout_s, const WorkerSetup& setup) {
  Discovery found;
  std::string tried;
  const std::vector<std::string> registered = find_drivers(driver);
  std::vector<std::string> libraries = registered;
  if (driver.empty())
    std::ranges::copy(unregistered_drivers(registered), std::back_inserter(libraries));
  for (const std::string& library : libraries) {
    std::string outcome = "cannot be loaded, or has no device";
    try {
      std::vector<DeviceInfo> devices =
          devices_of(library, std::ranges::count(registered, library) > 0, timeout_s, setup);
      // A board's libOpenCL may only pass its calls on to a driver that is already listed.
      if (std::ranges::count(registered, library) == 0) {
        std::erase_if(devices, [&](const DeviceInfo& device) {
          return std::ranges::count(found.devices, device.name, &DeviceInfo::name) > 0;
        });
      }
      std::ranges::copy(devices, std::back_inserter(found.devices));
      if (devices.empty() && is_idle_rusticl(library)) {
        outcome =
            "Mesa's Rusticl has a device only for the drivers that RUSTICL_ENABLE names, such as "
            "RUSTICL_ENABLE=radeonsi, iris, panfrost, or llvmpipe for the CPU";
        found.warnings.push_back(outcome);
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      outcome = error.what();
      found.warnings.push_back(fmt::format("the driver {} is left out: {}", library, outcome));
    }
    tried += fmt::format("  {}: {}\n", library, outcome);
  }
  if (found.devices.empty()) {
    throw DeviceError(fmt::format("no OpenCL device was found.\n{}{}", tried, advice));
  }
  return found;
}

}  // namespace oclperf
