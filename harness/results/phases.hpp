// The table of phases. The stored results, the CSVs, the console, the pages, the importers and
// `compare` all follow it. A new phase is an entry here, and a function in
// harness/measure/device_phases.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/results/environment.hpp"
#include "harness/results/settings.hpp"

namespace oclperf {

struct PhaseInfo {
  /// When a slowdown in the phase fails a comparison. --phase names any of them instead.
  enum class Gates {
    by_default,
    as_last_resort,     ///< in a row that has no phase which gates by default
    on_request,         ///< only with --phase
    with_cold_compile,  ///< the same; and it is compared only between --cold-compile runs
  };
  /// Whether the CSV has KEY_fps, the calls a second.
  enum class Rate { none, of_video_frames, always };

  const char* key;          ///< in JSON and --phase; the CSV's column is KEY_ms
  const char* label;        ///< on the console
  const char* legend = "";  ///< with one, it has a column on the console; without, a note
  const char* title = "";   ///< with one, it has a column in Markdown and on the page
  /// Whether a run measures it. Without this, every timed run does.
  bool (*needs)(const Settings&, const DeviceInfo&) = nullptr;
  Gates gates = Gates::on_request;
  bool host_bound = true;     ///< the host's speed is part of it, even on a GPU
  const char* speedup = "";   ///< the CSV's column for `cpu` over this phase, if it has one
  const char* headline = "";  ///< with one, every report gives that speedup, under this title
  Rate rate = Rate::none;
  int edition = 0;  ///< of the CSVs that added its columns: see Column::edition

  [[nodiscard]] bool measured_with(const Settings& settings, const DeviceInfo& device) const {
    return needs == nullptr || needs(settings, device);
  }
};

/// In the order of reports, which is also the order of measuring.
std::span<const PhaseInfo> phase_table();

/// Null if there is no such phase.
const PhaseInfo* find_phase(std::string_view key);

/// The keys of all phases, and of those that gate in one way.
std::vector<std::string> phase_keys();
std::vector<std::string> phase_keys(PhaseInfo::Gates gates);

}  // namespace oclperf
