// What Linux tells of the processors that this process may use: who else uses them, and what holds
// them back. What a system does not tell counts as nothing.
#pragma once

#include <filesystem>
#include <optional>

namespace oclperf {

struct Load {
  int cores = 0;
  double wall_s = 0;
  double busy_s = 0;       ///< of those cores, with what a hypervisor stole
  double own_s = 0;        ///< of this process, and of its workers that have ended
  double throttled_s = 0;  ///< by the cgroup's quota
  double overheatings = 0;

  /// The counters now. `root` holds proc/ and sys/.
  static Load so_far(const std::filesystem::path& root = "/");

  /// Adds what happened between two such readings.
  void add_stretch(const Load& from, const Load& to);
};

/// The least quota of this process's cgroup and of those above it.
std::optional<double> cgroup_cores(const std::filesystem::path& root = "/");

}  // namespace oclperf
