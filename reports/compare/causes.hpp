// Where a row's time moved, and whether the way to its result is another.
#pragma once

#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

/// For a row that is `ok` on both sides and has its verdict: fills `where`, `kernels` and `notes`.
void explain(const Pair& pair, std::size_t screening_rounds, RowChange& row);

}  // namespace oclperf::reports
