// `oclperf devices`: every OpenCL device, with the index that -d takes.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/cli/commands.hpp"
#include "harness/device/selection.hpp"
#include "harness/results/json.hpp"
#include "harness/run/discovery.hpp"
#include "harness/support/warning.hpp"

namespace oclperf::cli {

ExitCode devices_command(const Flags& flags) {
  const Discovery found = discover_devices(flags.settings.target.driver, flags.settings.timeout_s);
  for (const std::string& warning : found.warnings) print_warning(warning);
  const std::size_t chosen = select_device(found.devices, flags.settings.target);

  Json list = Json::array();
  std::string text;
  for (std::size_t i = 0; i < found.devices.size(); ++i) {
    const DeviceInfo& device = found.devices[i];
    list.push_back({{"index", i}, {"default", i == chosen}});
    list.back().update(Json(device));
    text += fmt::format("{}: {} ({}){}\n   {}, driver {} ({})\n   {} compute units, {:.1f} GB\n", i,
                        device.name, device.type, i == chosen ? ", the default" : "",
                        device.platform, device.driver_version, device.driver_library,
                        device.compute_units, static_cast<double>(device.memory_bytes) / 1e9);
  }
  print(flags.json ? dump(list, 2) + '\n' : text);
  return ExitCode::clean;
}

}  // namespace oclperf::cli
