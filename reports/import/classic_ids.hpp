// Which of our rows does the same work as a row of the 2013 benchmark.
#pragma once

#include <span>
#include <string>

#include "harness/results/row.hpp"

namespace oclperf::reports {

/// An unmeasured row, named like those of `catalogue` if every part of `description` is understood.
/// Otherwise its id is made of the two texts, and its impl is `unmapped_impl`.
Row classic_row(const std::string& name, const std::string& description,
                std::span<const Row> catalogue);

}  // namespace oclperf::reports
