// The test driver's NVML, for a link to it named libnvidia-ml.so.1. The card idles at 10 W and
// spends 20 mJ on a launch. OCLPERF_TEST_NVML is the mask of reasons for which it is throttled.

#include "fake_nvml.hpp"

#include <chrono>
#include <cstdlib>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): NVIDIA's names
extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByUUID(const char* uuid, void** card) {
  *card = &launches_so_far;
  return std::string_view(uuid) == "GPU-30313233-3435-3637-3839-3a3b3c3d3e3f" ? 0 : 6;
}

/// Like the real counter, it changes only every 100 ms.
int nvmlDeviceGetTotalEnergyConsumption(void* /*card*/, unsigned long long* millijoules) {
  using namespace std::chrono_literals;
  static long updated_ms = 0;
  static unsigned long long counter = 0;
  if (const long now_ms = std::chrono::steady_clock::now().time_since_epoch() / 1ms;
      now_ms >= updated_ms + 100) {
    updated_ms = now_ms;
    counter = 10 * now_ms + 20 * launches_so_far;
  }
  *millijoules = counter;
  return 0;
}

int nvmlDeviceGetClockInfo(void* /*card*/, int clock, unsigned* mhz) {
  *mhz = clock == 1 ? 1980 : 0;
  return 0;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* /*card*/, unsigned long long* reasons) {
  *reasons = std::strtoull(std::getenv("OCLPERF_TEST_NVML"), nullptr, 0);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
