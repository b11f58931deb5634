#include "harness/results/ceilings.hpp"

#include <algorithm>

namespace oclperf {

void Ceilings::bound(Limit& limit) const {
  const double memory_ms = limit.bytes / copy_gb_per_s / 1e6;
  const double compute_ms = limit.operations / fp32_gflops / 1e6;
  limit.ms = std::max({memory_ms, compute_ms, launch_kernel_ms});
  limit.bound = limit.ms == memory_ms ? "memory" : limit.ms == compute_ms ? "compute" : "launch";
  limit.fits_cache = limit.bytes <= cache_bytes;
}

}  // namespace oclperf
