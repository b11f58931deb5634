// The date of a run, as programs and spreadsheets spell it.
#pragma once

#include <cstdint>
#include <string>

#include "reports/compare/compare.hpp"

namespace oclperf::reports {

struct RunDate {
  std::int64_t seconds = 0;  ///< since 1970. A time without a zone is taken as UTC
  std::string text;          ///< ISO 8601: as the run has it, if it has it so
};

/// The run's own date, or if it has none, the last YYYY-MM-DD in its name. Throws UsageError if
/// there is neither, or if the date is unreadable or could mean two days.
RunDate date_of(const NamedRun& run);

}  // namespace oclperf::reports
