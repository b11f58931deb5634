// What the test driver tells its NVML.
#pragma once

#include <atomic>

inline std::atomic<long> launches_so_far = 0;
