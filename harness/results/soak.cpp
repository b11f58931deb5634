#include "harness/results/soak.hpp"

#include <cmath>

namespace oclperf {

std::size_t Pace::frames() const {
  return static_cast<std::size_t>(std::ceil(fps * duration_s * (1 - 1e-12)));
}

}  // namespace oclperf
