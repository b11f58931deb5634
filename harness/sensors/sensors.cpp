#include "harness/sensors/sensors.hpp"

#include <fmt/core.h>

#include <fstream>
#include <utility>
#include <vector>

#include "harness/support/stopwatch.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

std::optional<double> reading(const fs::path& file, double units_in_one) {
  double value = 0;
  return std::ifstream(file) >> value ? std::optional(value / units_in_one) : std::nullopt;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), {}};
}

/// A file of microjoules that starts again from zero at `range` joules.
EnergyCounter energy_file(const fs::path& file, double range) {
  const auto first = reading(file, 1e6);
  if (!first) return {};
  return [=, last = *first, wrapped = 0.0]() mutable -> std::optional<double> {
    const auto now = reading(file, 1e6);
    if (!now) return std::nullopt;
    if (*now < std::exchange(last, *now)) wrapped += range;
    return wrapped + *now;
  };
}

/// A file of microwatts, integrated over the times at which it is read.
EnergyCounter power_file(const fs::path& file) {
  if (!reading(file, 1e6)) return {};
  return [=, watch = Stopwatch(), joules = 0.0]() mutable -> std::optional<double> {
    const auto watts = reading(file, 1e6);
    if (!watts) return std::nullopt;
    return joules += *watts * std::exchange(watch, {}).elapsed_s();
  };
}

/// Each counter times its sign. Empty if any is.
EnergyCounter combined(const std::vector<std::pair<EnergyCounter, int>>& terms) {
  for (const auto& term : terms) {
    if (!term.first) return {};
  }
  if (terms.empty()) return {};
  return [terms]() -> std::optional<double> {
    double total = 0;
    for (const auto& [counter, sign] : terms) {
      const auto joules = counter();
      if (!joules) return std::nullopt;
      total += sign * *joules;
    }
    return total;
  };
}

/// The sum of the zones whose names start with `kind`. AMD's are called intel-rapl too, and
/// intel-rapl-mmio repeats a package.
EnergyCounter rapl(const fs::path& root, std::string_view kind) {
  std::vector<std::pair<EnergyCounter, int>> zones;
  for (const fs::path& zone : entries_of(root / "sys/class/powercap")) {
    std::string name;
    std::ifstream(zone / "name") >> name;
    if (!zone.filename().string().starts_with("intel-rapl:") || !name.starts_with(kind)) continue;
    const double range = reading(zone / "max_energy_range_uj", 1e6).value_or(0);
    zones.emplace_back(energy_file(zone / "energy_uj", range), 1);
  }
  return combined(zones);
}

CardState hwmon_state(const fs::path& folder) {
  CardState state{reading(folder / "freq1_input", 1e6), reading(folder / "temp1_input", 1e3), ""};
  const auto critical_c = reading(folder / "temp1_crit", 1e3);
  if (critical_c && state.temperature_c >= critical_c) state.throttled = "heat";
  return state;
}

CardSensors hwmon_sensors(const fs::path& root, unsigned pci_bus) {
  for (const fs::path& folder : entries_of(root / "sys/class/hwmon")) {
    std::error_code missing;
    const fs::path device = fs::canonical(folder / "device", missing);
    std::string pci_class;
    std::ifstream(device / "class") >> pci_class;
    const bool is_card = pci_class.starts_with("0x03") || pci_class.starts_with("0x12");
    if (!is_card || device.filename().string().find(fmt::format(":{:02x}:", pci_bus)) != 4)
      continue;
    EnergyCounter energy = energy_file(folder / "energy1_input", 0);
    for (const char* file : {"power1_input", "power1_average"}) {
      if (!energy) energy = power_file(folder / file);
    }
    return {energy, [folder] { return hwmon_state(folder); }};
  }
  return {};
}

}  // namespace

Sensors find_sensors(const DeviceInfo& device, std::optional<unsigned> pci_bus,
                     const fs::path& root) {
  Sensors sensors{rapl(root, "package"), {}};
  if (device.type == "cpu") {
    sensors.device.energy = rapl(root, "package");
  } else if (device.vendor.starts_with("NVIDIA")) {
    sensors.device = nvml_sensors(device.card_id, pci_bus);
  } else if (pci_bus) {
    sensors.device = hwmon_sensors(root, *pci_bus);
  }
  const bool in_package =
      device.is_gpu() && device.unified_memory && device.vendor.starts_with("Intel");
  if (in_package && rapl(root, "uncore")) {
    sensors.device.energy = rapl(root, "uncore");
    sensors.processor = combined({{sensors.processor, 1}, {rapl(root, "uncore"), -1}});
  }
  return sensors;
}

}  // namespace oclperf
