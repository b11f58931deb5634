// The cases of a plan, as a Markdown table.
#pragma once

#include <string>

#include "harness/run/plan.hpp"

namespace oclperf {

/// One line a case: the values that each axis takes in the plan, the impls and the count of rows.
std::string format_case_table(const Plan& plan);

}  // namespace oclperf
