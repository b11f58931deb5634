// Joins the rounds of a chain's steps and plan.
#pragma once

#include "harness/results/row.hpp"

namespace oclperf {

/// For Row::add_round, once `row` has its new status.
void add_chain_round(Row& row, const Row& round);

}  // namespace oclperf
