// PoCL, opened in the test's own process.
#pragma once

#include "harness/device/context.hpp"

namespace oclperf::test {

/// Opens it on first use, as a worker would.
const Context& open_device();

}  // namespace oclperf::test
