// Whether a timeline's runs make one history, and what its reader must know about them.
#pragma once

#include "reports/history/history.hpp"

namespace oclperf::reports {

/// Returns the warnings. Throws UsageError for runs that the options do not allow together.
std::vector<std::string> check_runs(const Timeline& timeline, const HistoryOptions& options);

}  // namespace oclperf::reports
