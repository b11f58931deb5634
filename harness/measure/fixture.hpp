// The released path of workload_data.hpp.
#pragma once

#include "harness/measure/workload_data.hpp"
