// What `oclperf tune` found: the best values of kernels' parameters, by device, driver and row.
#pragma once

#include <filesystem>

#include "harness/results/environment.hpp"
#include "harness/results/row.hpp"

namespace oclperf {

struct TunedRow {
  std::string device;
  std::string driver;
  std::string id;
  Tuning values;  ///< empty if nothing beat the defaults
  double default_ms = 0;
  double tuned_ms = 0;

  [[nodiscard]] bool is_for(const DeviceInfo& info) const {
    return device == info.name && driver == info.driver_version;
  }
  bool operator==(const TunedRow&) const = default;
};

struct TuningFile {
  std::vector<TunedRow> rows;

  /// Throws UsageError, with the file and the cause.
  static TuningFile read(const std::filesystem::path& path);
  [[nodiscard]] std::string text() const;

  /// Replaces what the file has for that device, driver and id.
  void put(TunedRow row);

  /// Gives each of `planned` its values, and returns how many the file knows. Throws UsageError if
  /// it has nothing for this device and driver.
  std::size_t apply(const DeviceInfo& device, std::vector<Row>& planned) const;
};

}  // namespace oclperf
