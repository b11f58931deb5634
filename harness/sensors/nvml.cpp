// NVIDIA's management library. Its header is no part of the distributions' main archives, so the
// few functions are declared where they are called. Each returns 0 for success.

#include <dlfcn.h>
#include <fmt/core.h>

#include "harness/sensors/sensors.hpp"

namespace oclperf {
namespace {

using NvmlCard = void*;

template <class... Arguments>
bool nvml(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  return function != nullptr &&
         reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

NvmlCard find_nvml_card(const std::string& card_id, std::optional<unsigned> pci_bus) {
  NvmlCard card = nullptr;
  if (!nvml("nvmlInit_v2")) return nullptr;
  if (card_id.starts_with("uuid:") && card_id.size() == 37) {
    std::string uuid = "GPU-" + card_id.substr(5);
    for (const std::size_t dash : {12, 17, 22, 27}) uuid.insert(dash, "-");
    if (nvml("nvmlDeviceGetHandleByUUID", uuid.c_str(), &card)) return card;
  }
  if (!pci_bus) return nullptr;
  const std::string address = fmt::format("0000:{:02x}:00.0", *pci_bus);
  return nvml("nvmlDeviceGetHandleByPciBusId_v2", address.c_str(), &card) ? card : nullptr;
}

CardState nvml_state(NvmlCard card) {
  constexpr int sm_clock = 1;
  constexpr int die_sensor = 0;
  constexpr unsigned long long for_heat = 0x20 | 0x40;  // by software, and by hardware
  constexpr unsigned long long for_power = 0x04 | 0x80;
  constexpr unsigned long long for_either = 0x08;
  CardState state;
  unsigned value = 0;
  if (nvml("nvmlDeviceGetClockInfo", card, sm_clock, &value)) state.clock_mhz = value;
  if (nvml("nvmlDeviceGetTemperature", card, die_sensor, &value)) state.temperature_c = value;
  if (unsigned long long why = 0; nvml("nvmlDeviceGetCurrentClocksThrottleReasons", card, &why)) {
    state.throttled = (why & for_heat) != 0     ? "heat"
                      : (why & for_power) != 0  ? "power"
                      : (why & for_either) != 0 ? "hardware"
                                                : "";
  }
  return state;
}

}  // namespace

CardSensors nvml_sensors(const std::string& card_id, std::optional<unsigned> pci_bus) {
  NvmlCard card = find_nvml_card(card_id, pci_bus);
  if (card == nullptr) return {};
  const EnergyCounter energy = [card]() -> std::optional<double> {
    unsigned long long millijoules = 0;
    if (!nvml("nvmlDeviceGetTotalEnergyConsumption", card, &millijoules)) return std::nullopt;
    return static_cast<double>(millijoules) / 1e3;
  };
  return {energy() ? energy : EnergyCounter(), [card] { return nvml_state(card); }};
}

}  // namespace oclperf
