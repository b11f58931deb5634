#include "harness/run/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <fstream>
#include <sstream>
#include <vector>

#include "harness/support/system.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

double number_in(const fs::path& file) {
  double value = 0;
  std::ifstream(file) >> value;
  return value;
}

double throttled_s_in(const fs::path& folder) {
  std::ifstream file(folder / "cpu.stat");
  std::string key;
  for (double value = 0; file >> key >> value;) {
    if (key == "throttled_usec") return value / 1e6;
    if (key == "throttled_time") return value / 1e9;
  }
  return 0;
}

double processor_s(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

Load Load::so_far(const fs::path& root) {
  Load load;
  load.wall_s =
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  load.own_s = processor_s(RUSAGE_SELF) + processor_s(RUSAGE_CHILDREN);
  for (const fs::path& folder : cgroup_folders("cpu", root))
    load.throttled_s += throttled_s_in(folder);

  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::ifstream stat(root / "proc/stat");
  for (std::string line; std::getline(stat, line);) {
    if (!line.starts_with("cpu") || line[3] == ' ') continue;
    std::size_t core = 0;
    double user = 0, nice = 0, system = 0, idle = 0, waiting = 0, irq = 0, softirq = 0, stolen = 0;
    std::istringstream(line.substr(3)) >> core >> user >> nice >> system >> idle >> waiting >>
        irq >> softirq >> stolen;
    if (!CPU_ISSET(core, &allowed)) continue;
    ++load.cores;
    load.busy_s +=
        (user + nice + system + irq + softirq + stolen) / static_cast<double>(sysconf(_SC_CLK_TCK));
    load.overheatings +=
        number_in(root / "sys/devices/system/cpu" / ("cpu" + std::to_string(core)) /
                  "thermal_throttle/core_throttle_count");
  }
  return load;
}

void Load::add_stretch(const Load& from, const Load& to) {
  cores = to.cores;
  for (double Load::*counter :
       {&Load::wall_s, &Load::busy_s, &Load::own_s, &Load::throttled_s, &Load::overheatings}) {
    this->*counter += to.*counter - from.*counter;
  }
}

std::optional<double> cgroup_cores(const fs::path& root) {
  std::optional<double> least;
  for (const fs::path& folder : cgroup_folders("cpu", root)) {
    double quota = number_in(folder / "cpu.cfs_quota_us");
    double period = number_in(folder / "cpu.cfs_period_us");
    if (period == 0) std::ifstream(folder / "cpu.max") >> quota >> period;
    if (quota > 0 && period > 0) least = std::min(least.value_or(quota / period), quota / period);
  }
  return least;
}

}  // namespace oclperf
