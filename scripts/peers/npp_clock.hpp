// Times a call as oclperf's `kernel` phase does: by the device's events, behind a busy kernel.
#pragma once

#include <algorithm>

#include "npp_image.hpp"
#include "npp_kernels.hpp"

namespace peer {

struct WaitsForDevice : std::runtime_error {
  WaitsForDevice()
      : std::runtime_error("it waits for the device, so its time would include the host's") {}
};

class Clock {
 public:
  Clock() {
    require(cudaStreamCreate(&stream));
    require(cudaEventCreate(&start_));
    require(cudaEventCreate(&end_));
    require(cudaMalloc(&ballast_, ballast_bytes));
    require(cudaMemset(ballast_, 1, ballast_bytes));
  }

  double median_ms(const std::function<void()>& call, bool cold) {
    call();
    std::vector<double> samples(15);
    for (double& ms : samples) ms = sample_ms(call, cold);
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
  }

  /// What the clock reads for a kernel that returns at once.
  double floor_ms() {
    return median_ms([&] { keep_busy(stream, 0); }, false);
  }

  cudaStream_t stream{};

 private:
  static constexpr std::size_t ballast_bytes = 256 << 20;

  /// A sample counts only if the device was still busy when all of the call had been enqueued, so
  /// it holds no wait for the host. Otherwise it is taken again behind a longer kernel.
  double sample_ms(const std::function<void()>& call, bool cold) {
    for (long long cycles = 200'000; cycles < 200'000'000; cycles *= 2) {
      if (cold) evict(stream, ballast_, ballast_bytes);
      keep_busy(stream, cycles);
      require(cudaGetLastError());
      require(cudaEventRecord(start_, stream));
      call();
      require(cudaEventRecord(end_, stream));
      const bool in_time = cudaEventQuery(start_) == cudaErrorNotReady;
      cudaGetLastError();  // "not ready" is no fault
      require(cudaEventSynchronize(end_));
      float ms = 0;
      require(cudaEventElapsedTime(&ms, start_, end_));
      if (in_time) return ms;
    }
    throw WaitsForDevice();
  }

  cudaEvent_t start_{};
  cudaEvent_t end_{};
  void* ballast_ = nullptr;
};

}  // namespace peer
