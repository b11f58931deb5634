// The two kernels that run before a timed call. Only npp_kernels.cu needs nvcc's slow front end.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace peer {

/// Occupies the stream with one thread that touches no memory.
void keep_busy(cudaStream_t stream, long long cycles);

/// Empties the cache by reading `ballast`, which holds ones. `bytes` is a multiple of 2048.
void evict(cudaStream_t stream, void* ballast, std::size_t bytes);

}  // namespace peer
