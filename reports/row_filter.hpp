// -f and --exclude, on the rows of stored results.
#pragma once

#include <string>
#include <vector>

#include "harness/support/pattern.hpp"

namespace oclperf::reports {

/// Tells whether an id is selected. As in a run, a pattern that is exactly the name of a case,
/// here one of those in `ids`, stands for that case alone. Throws UsageError for a bad pattern.
Pattern row_filter(const std::vector<std::string>& filters,
                   const std::vector<std::string>& excludes, const std::vector<std::string>& ids);

}  // namespace oclperf::reports
