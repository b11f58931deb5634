#include "harness/results/phases.hpp"

#include <algorithm>

#include "harness/results/row.hpp"

namespace oclperf {

std::span<const PhaseInfo> phase_table() {
  using enum PhaseInfo::Gates;
  using Rate = PhaseInfo::Rate;
  static const PhaseInfo table[]{
      {.key = phase::cpu,
       .label = "cpu",
       .legend = "OpenCV on the processor.",
       .title = "cpu",
       .gates = as_last_resort},
      {.key = phase::warmup,
       .label = "warm-up",
       .legend = "the first device call, which compiles.",
       .gates = with_cold_compile},
      {.key = phase::gpu,
       .label = "gpu",
       .legend = "a call on data that is already on the device.",
       .title = "gpu",
       .gates = by_default,
       .speedup = "speedup",
       .headline = "data on the device",
       .rate = Rate::of_video_frames},
      {.key = phase::kernel,
       .label = "kernel",
       .legend = "the device's own time in that call.",
       .title = "kernel",
       .gates = by_default,
       .host_bound = false},
      {.key = phase::gpu_total,
       .label = "total",
       .legend = "upload, call and download.",
       .title = "with transfers",
       .gates = by_default,
       .speedup = "total_speedup",
       .headline = "with transfers",
       .rate = Rate::of_video_frames},
      {.key = phase::gpu_total_pinned,
       .label = "pinned",
       .legend = "the same with page-locked memory.",
       .speedup = "pinned_speedup",
       .rate = Rate::of_video_frames},
      {.key = phase::gpu_total_mapped,
       .label = "mapped",
       .needs = [](const Settings&, const DeviceInfo& device) { return device.unified_memory; },
       .speedup = "mapped_speedup",
       .edition = 3},
      {.key = phase::streamed,
       .label = "streamed",
       .needs = [](const Settings& settings, const DeviceInfo&) { return settings.streamed; },
       .rate = Rate::always,
       .edition = 1},
  };
  return table;
}

const PhaseInfo* find_phase(std::string_view key) {
  const auto table = phase_table();
  const auto found = std::ranges::find(table, key, &PhaseInfo::key);
  return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> phase_keys() {
  std::vector<std::string> keys;
  for (const PhaseInfo& info : phase_table()) keys.emplace_back(info.key);
  return keys;
}

std::vector<std::string> phase_keys(PhaseInfo::Gates gates) {
  std::vector<std::string> keys = phase_keys();
  std::erase_if(keys, [&](const std::string& key) { return find_phase(key)->gates != gates; });
  return keys;
}

}  // namespace oclperf
