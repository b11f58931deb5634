// The defects of OpenCV and of drivers that docs/findings.md proves, each under its heading there.
#pragma once

#include "harness/results/known.hpp"

namespace oclperf::defects {}  // namespace oclperf::defects
