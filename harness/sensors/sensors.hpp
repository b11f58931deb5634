// What the system tells of energy, clocks and heat: through NVML, RAPL and hwmon. A sensor that is
// absent is an empty function. `root` holds sys/.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "harness/results/environment.hpp"

namespace oclperf {

/// Joules since some moment in the past; none if this reading failed.
using EnergyCounter = std::function<std::optional<double>()>;

struct CardState {
  std::optional<double> clock_mhz;
  std::optional<double> temperature_c;
  std::string throttled;  ///< `power`, `heat` or `hardware`, if that holds its clock down
};

struct CardSensors {
  EnergyCounter energy;
  std::function<CardState()> state;
};

struct Sensors {
  EnergyCounter processor;  ///< all packages, less an integrated GPU that `device.energy` counts
  CardSensors device;       ///< of a CPU device, `energy` is the processor's
};

/// `pci_bus` is the number of the device's bus, if its driver tells it.
Sensors find_sensors(const DeviceInfo& device, std::optional<unsigned> pci_bus,
                     const std::filesystem::path& root = "/");

/// Of the NVIDIA card with that UUID or on that bus. NVML is loaded only now.
CardSensors nvml_sensors(const std::string& card_id, std::optional<unsigned> pci_bus);

}  // namespace oclperf
