// Turns a selection into the rows to run. It needs no device and no images.
#pragma once

#include <vector>

#include "harness/case/registry.hpp"
#include "harness/results/known.hpp"
#include "harness/results/settings.hpp"
#include "harness/results/shard.hpp"

namespace oclperf {

struct PlannedWorkload {
  Workload workload;
  std::vector<Row> rows;             ///< its selected impls, named but not measured
  std::vector<Defect> defects;       ///< that its case marks for the `opencv` impl
  std::vector<std::string> samples;  ///< the sample files that it reads
  std::vector<std::string> manifest_impls = {};
};

using Plan = std::vector<PlannedWorkload>;

/// All its rows, in order.
std::vector<Row> rows_of(const Plan& plan);

/// The suite that a selection searches.
std::string suite_name(const Selection& selection);

/// `overrides`, with the size of the picture of --image wherever a size is `image`. Throws
/// UsageError.
std::vector<std::string> with_picture_size(std::vector<std::string> overrides,
                                           const std::string& image);

/// Throws UsageError for a bad value or pattern, an axis that no selected case has, or no rows.
Plan make_plan(const Registry& registry, const Selection& selection);

/// One shard of `plan`, with each row's position in the whole. The workloads are dealt out by the
/// bytes of their rows, so that the shards take about equally long. Throws UsageError if there are
/// more shards than workloads.
Plan shard_of(Plan plan, Shard shard);

/// Tells a plan from one with other rows.
std::string hash_of(const Plan& plan);

}  // namespace oclperf
