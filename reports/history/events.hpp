// When a row appeared, broke, was fixed or vanished.
#pragma once

#include "reports/history/history.hpp"

namespace oclperf::reports {

struct RowEvents {
  std::vector<Finding> findings;
  std::optional<Status> status;  ///< the latest; none if the row is gone
};

/// Of the row at `position` in the timeline's ids.
RowEvents events_of(const Timeline& timeline, std::size_t position);

}  // namespace oclperf::reports
