#include "harness/measure/stopping.hpp"

#include "harness/stats/descriptive.hpp"

namespace oclperf {

bool StoppingRule::enough(std::span<const double> samples_ms, double elapsed_ms) const {
  const auto count = std::ssize(samples_ms);
  if (fixed_count > 0) return count >= fixed_count;
  if (count >= 1000 || elapsed_ms >= 5 * budget_ms) return true;
  if (count >= 3 && elapsed_ms >= budget_ms) return true;
  // Only every tenth sample: sorting between two short ones would let the device go idle.
  return count >= least_to_converge && count % 10 == 0 &&
         stats::median_standard_error(samples_ms) < 0.005 * stats::median(samples_ms);
}

}  // namespace oclperf
