#include "harness/run/discovery.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr const char* advice =
    "Install your GPU's OpenCL driver, or pocl-opencl-icd for a device on the CPU. If a driver is "
    "installed but not registered in /etc/OpenCL/vendors, name it with --driver or "
    "OCL_ICD_VENDORS, such as --driver libnvidia-opencl.so.1.";

bool is_idle_rusticl(const std::string& library) {
  return lower(library).find("rusticl") != std::string::npos &&
         std::getenv("RUSTICL_ENABLE") == nullptr;
}

}  // namespace

Discovery discover_devices(const std::string& driver, double timeout_s, const WorkerSetup& setup) {
  Discovery found;
  std::string tried;
  for (const std::string& library : find_drivers(driver)) {
    std::string outcome = "cannot be loaded, or has no device";
    const std::size_t before = found.devices.size();
    try {
      WorkerProcess worker(driver_variables(library), timeout_s, setup);
      for (DeviceInfo device : worker.ask({{"request", "devices"}})) {
        device.driver_library = library;
        found.devices.push_back(std::move(device));
      }
      worker.dismiss();
      if (found.devices.size() == before && is_idle_rusticl(library)) {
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
