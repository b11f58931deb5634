#include "harness/support/system.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <memory>

#include "harness/support/text.hpp"

namespace oclperf {

std::vector<std::filesystem::path> cgroup_folders(const std::string& controller,
                                                  const std::filesystem::path& root) {
  const std::filesystem::path top = root / "sys/fs/cgroup";
  std::vector folders{top / controller, top};
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3 ||
        (!fields[1].empty() && std::ranges::count(split(fields[1], ','), controller) == 0))
      continue;
    std::filesystem::path folder = fields[1].empty() ? top : top / controller;
    for (const auto& part : std::filesystem::path(line.substr(line.find(":/") + 2)))
      folders.push_back(folder /= part);
  }
  return folders;
}

std::optional<std::uint64_t> cgroup_memory_bytes(const std::filesystem::path& root) {
  std::optional<std::uint64_t> least;
  for (const std::filesystem::path& folder : cgroup_folders("memory", root)) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      if (std::uint64_t limit = 0; std::ifstream(folder / file) >> limit)
        least = std::min(least.value_or(limit), limit);
    }
  }
  return least;
}

std::string processor_name(const std::filesystem::path& root) {
  const auto value_of = [](const std::string& line) {
    return trim(line.substr(line.find(':') + 1));
  };
  std::ifstream info(root / "proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return value_of(line);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> listing(
      popen("LC_ALL=C lscpu 2>/dev/null", "r"), pclose);
  std::vector<std::string> names;  // a chip may have large cores and small ones
  for (std::array<char, 4096> line{};
       listing && std::fgets(line.data(), line.size(), listing.get()) != nullptr;) {
    if (trim(line.data()).starts_with("Model name:")) names.push_back(value_of(line.data()));
  }
  return join(names, " and ");
}

}  // namespace oclperf
