// --price LABEL=N
#pragma once

#include "reports/rank/ranking.hpp"

namespace oclperf::reports {

/// A LABEL is a run's label or else its file or device, in any letter case. Throws UsageError.
void set_prices(const std::vector<std::string>& typed, std::vector<RankedRun>& runs);

}  // namespace oclperf::reports
