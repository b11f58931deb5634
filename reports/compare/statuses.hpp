// The verdict of a row that is not `ok` on both sides, or that has lost its device.
#pragma once

#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

/// Gives `row` its verdict and a note. Returns false, and does nothing, if the times must decide.
bool judge_by_status(const Pair& pair, const KnownList& known, RowChange& row);

}  // namespace oclperf::reports
