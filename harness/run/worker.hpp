// The inside of a worker process: the only place where a driver is loaded and a row is run.
#pragma once

#include "harness/case/registry.hpp"

namespace oclperf {

/// Answers the supervisor's requests until it is dismissed. A program that uses TestSystem must
/// call this when it is started with the one argument `worker`.
void serve_as_worker(const Registry& registry);

}  // namespace oclperf
