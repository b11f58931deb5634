// Where a run took place: the device, the processor, the libraries and the system.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace oclperf {

struct DeviceInfo {
  std::string name;
  std::string type;  ///< gpu, cpu, accelerator or other
  std::string vendor;
  std::string version;
  std::string platform;
  std::string platform_version;
  std::string driver_version;
  std::string driver_library;
  std::string driver_hash;  ///< of that library: an unreleased driver keeps its version
  int index_in_driver = 0;
  int compute_units = 0;
  int clock_mhz = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint64_t timer_resolution_ns = 0;
  bool unified_memory = false;
  bool fp64 = false;
  std::string card_id =
      {};  ///< `uuid:..` or `pci:..`; empty for a CPU, or if the driver tells neither
  bool plain_driver = false;  ///< the library is no ICD, and takes the place of the loader

  [[nodiscard]] bool is_gpu() const { return type == "gpu"; }
  bool operator==(const DeviceInfo&) const = default;
};

struct CpuInfo {
  std::string name;
  int cores = 0;    ///< that this process may use
  int threads = 0;  ///< that OpenCV uses in the `cpu` phase
  std::uint64_t memory_bytes = 0;
  std::string features;

  bool operator==(const CpuInfo&) const = default;
};

struct OpenCvInfo {
  std::string version;
  std::string build_type;
  std::string parallel_framework;
  std::string blas;                              ///< the path of the library that does gemm
  std::map<std::string, std::string> libraries;  ///< path as loaded -> hash

  bool operator==(const OpenCvInfo&) const = default;
};

struct OsInfo {
  std::string name;
  std::string kernel;
  std::string architecture;
  std::string opencl_loader;
  std::map<std::string, std::string> variables;  ///< those that steer OpenCV, BLAS or a driver
  std::string host_id = {};                      ///< a hash of the machine's id

  bool operator==(const OsInfo&) const = default;
};

struct ProgramInfo {
  std::string version;
  std::string compiler;
  std::string build_type;
  std::string executable_hash;
  std::string kernels_hash = {};  ///< of the manifests of --kernel and their sources

  bool operator==(const ProgramInfo&) const = default;
};

struct Environment {
  DeviceInfo device;
  CpuInfo cpu;
  OpenCvInfo opencv;
  OsInfo os;
  ProgramInfo oclperf;

  bool operator==(const Environment&) const = default;
};

}  // namespace oclperf
