// Device images and timing for the NPP peer, made to match oclperf's `kernel` phase.
#pragma once

#include <cuda_runtime.h>
#include <npp.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace peer {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// Tightly packed, as oclperf's images are. By default it holds noise from 0 to 255.
template <class T>
struct Image {
  Image(NppiSize image_size, int channels, const std::function<T(int, int)>& value = {})
      : size(image_size), step(size.width * channels * static_cast<int>(sizeof(T))) {
    std::vector<T> host(std::size_t{1} * size.width * channels * size.height);
    std::minstd_rand random;
    for (std::size_t i = 0; i < host.size(); ++i) {
      host[i] = value ? value(i % size.width, i / size.width) : static_cast<T>(random() >> 8 & 255);
    }
    check(cudaMalloc(&data, host.size() * sizeof(T)));
    owner.reset(data, cudaFree);
    check(cudaMemcpy(data, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  }

  [[nodiscard]] NppiRect rect() const { return {0, 0, size.width, size.height}; }

  NppiSize size;
  int step;
  T* data = nullptr;
  std::shared_ptr<T> owner;
};

class Bench {
 public:
  Bench() {
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, 0));
    check(cudaStreamCreate(&context.hStream));
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&end_));
    std::puts("workload,warm_ms,cold_ms");
  }

  /// Prints a line, with the workload as oclperf names it; or to standard error why NPP refused.
  void time(const std::string& workload, const std::function<NppStatus()>& call) {
    if (const NppStatus status = call(); status < NPP_SUCCESS) {
      std::fprintf(stderr, "%s: NPP's status is %d\n", workload.c_str(), status);
      return;
    }
    const double warm_ms = median_ms(call, false);
    std::printf("%s,%.6g,%.6g\n", workload.c_str(), warm_ms, median_ms(call, true));
  }

  NppStreamContext context{};

 private:
  double median_ms(const std::function<NppStatus()>& call, bool cold) {
    std::vector<float> samples(15);
    for (float& ms : samples) {
      // The stream is held up while the call is enqueued, so that its host time is not counted.
      check(cudaLaunchHostFunc(
          context.hStream, [](void*) { usleep(300); }, nullptr));
      if (cold) {
        nppiSum_8u_C1R_Ctx(ballast_.data, ballast_.step, ballast_.size, scratch_.data, sum_.data,
                           context);
      }
      check(cudaEventRecord(start_, context.hStream));
      call();
      check(cudaEventRecord(end_, context.hStream));
      check(cudaEventSynchronize(end_));
      check(cudaEventElapsedTime(&ms, start_, end_));
    }
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() / 2];
  }

  cudaEvent_t start_{};
  cudaEvent_t end_{};
  Image<Npp8u> ballast_{{16384, 16384}, 1};
  Image<Npp8u> scratch_{{4096, 4096}, 1};
  Image<Npp64f> sum_{{1, 1}, 1};
};

}  // namespace peer
