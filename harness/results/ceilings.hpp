// A device's measured peak rates, and the roofline time that they give a workload.
#pragma once

#include "harness/results/row.hpp"

namespace oclperf {

struct Ceilings {
  double copy_gb_per_s = 0;  ///< read plus written, far beyond the cache
  double cache_bytes = 0;    ///< the largest working set that copied clearly faster; perhaps 0
  double fp32_gflops = 0;
  double launch_kernel_ms = 0;  ///< an empty kernel, by events
  double launch_wall_ms = 0;
  double upload_gb_per_s = 0;
  double download_gb_per_s = 0;
  double pinned_upload_gb_per_s = 0;
  double pinned_download_gb_per_s = 0;

  /// Fills in the rest of a limit from its bytes and operations.
  void bound(Limit& limit) const;

  bool operator==(const Ceilings&) const = default;
};

}  // namespace oclperf
