// A chain's steps and its best plan, in words and as a drawing for a terminal.
#pragma once

#include "harness/results/row.hpp"

namespace oclperf::reports {

/// `resize and blur on the CPU, then canny on the device: 1.20 ms from host to host, against ..`
/// Empty if the row has no plan.
std::string describe_plan(const Row& row);

/// A line for each step, with its times and a bar on the side that the plan gives it.
std::string draw_steps(const Row& row, const std::string& indent);

}  // namespace oclperf::reports
