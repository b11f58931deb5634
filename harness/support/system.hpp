// What Linux tells of this machine. `root` holds proc/ and sys/.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace oclperf {

/// This process's cgroup and those above it: in version 2, and for that controller in version 1.
std::vector<std::filesystem::path> cgroup_folders(const std::string& controller,
                                                  const std::filesystem::path& root = "/");

/// The tightest of their limits on memory.
std::optional<std::uint64_t> cgroup_memory_bytes(const std::filesystem::path& root = "/");

/// On Arm the kernel gives only numbers, for which lscpu has the names.
std::string processor_name(const std::filesystem::path& root = "/");

}  // namespace oclperf
