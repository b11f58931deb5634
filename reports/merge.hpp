// Joins the shards of one run, or any runs of one device that have no row in common.
#pragma once

#include "reports/compare/compare.hpp"

namespace oclperf::reports {

/// Throws UsageError, naming the files, for a doubled shard or row, and for another device, driver,
/// selection or way of measuring. Also for a missing or unfinished shard, unless `partial`: the
/// results are then incomplete, and warn of it.
Results merge(std::vector<NamedRun> parts, bool partial = false);

}  // namespace oclperf::reports
