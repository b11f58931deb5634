// Images for the NPP peer: on the device in either layout, and on the host for the references.
#pragma once

#include <cuda_runtime.h>
#include <npp.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace peer {

inline void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// Rows as far apart as nppiMalloc puts them, or with no gap, as oclperf's are.
enum class Layout { pitched, packed };

inline const char* name_of(Layout layout) {
  return layout == Layout::pitched ? "pitched" : "packed";
}

/// The value of channel `c` at column `x` and row `y`.
using Pixels = std::function<double(int x, int y, int c)>;

/// Uniform from `low` up to `high`. It is a hash of the position, so it needs no storage.
inline Pixels noise(double low, double high, std::uint64_t seed = 0) {
  return [=](int x, int y, int c) {
    std::uint64_t bits = ((seed * 65536 + y) * 65536 + x) * 4 + c + 1;
    for (int round = 0; round < 3; ++round) {
      bits *= 0x9e3779b97f4a7c15;
      bits ^= bits >> 32;
    }
    return low + (high - low) * static_cast<double>(bits >> 40) * 0x1p-24;
  };
}

template <class T>
class Image {
 public:
  /// A result, or scratch space.
  Image(Layout layout, NppiSize image_size, int count) : size(image_size), channels(count) {
    step = row_bytes();
    const int rows = size.height + 2 * spare_rows;
    void* start = nullptr;
    if (layout == Layout::pitched) {
      start = nppiMalloc_8u_C1(row_bytes(), rows, &step);
      if (start == nullptr) throw std::runtime_error("nppiMalloc failed");
      owner_.reset(start, nppiFree);
    } else {
      require(cudaMalloc(&start, std::size_t{1} * step * rows));
      owner_.reset(start, cudaFree);
    }
    require(cudaMemset(start, 0, std::size_t{1} * step * rows));
    data = static_cast<T*>(start) + spare_rows * step / alignment * alignment / sizeof(T);
  }

  /// An input.
  Image(Layout layout, NppiSize image_size, int count, const Pixels& values)
      : Image(layout, image_size, count) {
    pixels = [=](int x, int y, int c) { return static_cast<T>(values(x, y, c)); };
    std::vector<T> host;
    host.reserve(std::size_t{1} * size.width * size.height * channels);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        for (int c = 0; c < channels; ++c) host.push_back(static_cast<T>(values(x, y, c)));
      }
    }
    require(cudaMemcpy2D(data, step, host.data(), row_bytes(), row_bytes(), size.height,
                         cudaMemcpyHostToDevice));
  }

  [[nodiscard]] NppiRect rect() const { return {0, 0, size.width, size.height}; }
  [[nodiscard]] T* row(int y) const { return data + std::size_t{1} * y * step / sizeof(T); }

  [[nodiscard]] std::vector<T> download_row(int y) const {
    std::vector<T> host(row_bytes() / sizeof(T));
    require(cudaMemcpy(host.data(), row(y), row_bytes(), cudaMemcpyDeviceToHost));
    return host;
  }

  /// So that no check finds the result of an earlier call.
  void poison() const { require(cudaMemset2D(data, step, 0xa5, row_bytes(), size.height)); }

  NppiSize size;
  int channels;
  int step = 0;
  T* data = nullptr;
  Pixels pixels;  ///< what an input holds

 private:
  /// Above and below, for the filters that have no border and read past the image.
  static constexpr int spare_rows = 16;
  /// Of the first row, as of a new allocation.
  static constexpr int alignment = 512;

  [[nodiscard]] int row_bytes() const { return size.width * channels * sizeof(T); }

  std::shared_ptr<void> owner_;
};

/// A filter's weights on the device, in the reverse order that NPP wants.
template <class T>
Image<T> reversed(const std::vector<double>& weights) {
  const int count = static_cast<int>(weights.size());
  return {Layout::packed, {count, 1}, 1, [=](int x, int, int) { return weights[count - 1 - x]; }};
}

}  // namespace peer
