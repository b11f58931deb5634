#include "npp_kernels.hpp"

namespace peer {
namespace {

__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

// The store never happens; it keeps the load alive.
__global__ void sweep(uint4* data) {
  uint4& place = data[blockIdx.x * blockDim.x + threadIdx.x];
  const uint4 words = place;
  if ((words.x | words.y | words.z | words.w) == 0) place.x = 1;
}

}  // namespace

void keep_busy(cudaStream_t stream, long long cycles) { spin<<<1, 1, 0, stream>>>(cycles); }

void evict(cudaStream_t stream, void* ballast, std::size_t bytes) {
  constexpr int threads = 128;
  sweep<<<bytes / sizeof(uint4) / threads, threads, 0, stream>>>(static_cast<uint4*>(ballast));
}

}  // namespace peer
