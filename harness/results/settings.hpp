// What a run was asked to do: the flags, as plain values with their defaults. setting_table.hpp
// says how each is typed and stored.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace oclperf {

/// The ways to time the `kernel` phase. Both read profiling events.
namespace kernel_clocks {
inline constexpr const char* idle = "idle";  ///< each command meets an idle device
inline constexpr const char* busy = "busy";  ///< each is queued behind a short busy kernel
}  // namespace kernel_clocks

/// Which rows.
struct Selection {
  std::string suite;  ///< empty: `full` with a filter, else `quick`
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  std::vector<std::string> overrides;  ///< each AXIS=VALUE,VALUE..
  std::vector<std::string> families = {};

  bool operator==(const Selection&) const = default;
};

/// Which device.
struct DeviceRequest {
  std::string device;  ///< an index, part of a name, `gpu`, or empty for the best
  bool cpu_ocl = false;
  std::string driver;  ///< an .icd file, a folder of them, a library, or empty for those installed

  bool operator==(const DeviceRequest&) const = default;
};

struct Settings {
  Selection selection;
  std::string shard;                 ///< `2/8`: the second of eight; empty for the whole selection
  std::vector<std::string> kernels;  ///< manifest files
  DeviceRequest target;

  std::string image;
  std::string workdir;  ///< empty for the default of sample_folder
  std::uint64_t seed = 1;

  int rounds = 10;
  int iters = 0;  ///< samples a phase; 0 leaves it to the stopping rule
  double budget_ms = 20;
  int warmup = 2;  ///< the least number of warm-up calls, the timed first one included
  bool cold = false;
  bool cold_compile = false;
  int cpu_threads = 0;  ///< 0: all
  bool verify = false;
  double timeout_s = 120;
  bool streamed = false;
  std::string tuned;    ///< a tuning file
  bool tuning = false;  ///< for `oclperf tune`: time only the `kernel` phase, and tell the knobs

  bool strict = false;
  std::string known;  ///< the file of a user's known defects
  double xtop = 1.1;
  double xbottom = 0.9;

  std::string kernel_clock;  ///< one of kernel_clocks; empty: `busy` on a GPU, else `idle`
  bool energy = false;

  bool operator==(const Settings&) const = default;
};

}  // namespace oclperf
