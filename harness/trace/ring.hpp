// The file through which a traced process hands its events to `oclperf trace`: a ring buffer that
// both have mapped. What was written to it survives the process, however that ends.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstring>

namespace oclperf::trace {

/// Names the folder of the rings. Each file's name starts with its process id.
inline constexpr const char* ring_folder_variable = "OCLPERF_TRACE_FOLDER";
/// The process that empties them.
inline constexpr const char* collector_variable = "OCLPERF_TRACE_COLLECTOR";
/// If it is set, every command is timed, and not only a sample of those that come fast.
inline constexpr const char* time_all_variable = "OCLPERF_TRACE_TIME_ALL";

enum class EventKind : std::uint8_t {
  stack,     ///< defines `stack`. Text: `LINE FILE` in Python, then `ADDRESS MODULE` for each frame
  queue,     ///< a queue was made. Text: its device's name
  launch,    ///< `handle` is its first argument. Text: the kernel's name
  copy,      ///< a copy or a fill within the device
  executed,  ///< the device's times of one of those two, enqueued at `bytes` ns on queue `handle`
  fetch,
  send,
  wait,
  allocate,
  release,  ///< has no stack
  build,
  failed_build,  ///< Text: the log
  failure,       ///< Text: the call and its status
};

/// Its text follows it in the ring: the name of the OpenCL function, unless its kind says
/// otherwise.
struct Event {
  EventKind kind = EventKind::wait;
  bool waited = false;  ///< the call blocked until the queue had reached it
  std::uint16_t text_bytes = 0;
  std::uint32_t thread = 0;
  std::uint64_t stack = 0;
  std::int64_t start_ns = 0;
  std::int64_t duration_ns = 0;
  std::uint64_t bytes = 0;
  std::uint64_t handle = 0;  ///< of a buffer
  bool untimed = false;      ///< a command for which no `executed` follows
};

/// All zeros is an empty one. One thread writes at a time, and one reads.
struct Ring {
  static constexpr std::size_t capacity = 8U << 20;

  void put(std::uint64_t position, const void* from, std::size_t count) {
    const std::size_t first = std::min(count, capacity - position % capacity);
    std::memcpy(&bytes[position % capacity], from, first);
    std::memcpy(bytes.data(), static_cast<const char*>(from) + first, count - first);
  }

  void get(std::uint64_t position, void* to, std::size_t count) const {
    const std::size_t first = std::min(count, capacity - position % capacity);
    std::memcpy(to, &bytes[position % capacity], first);
    std::memcpy(static_cast<char*>(to) + first, bytes.data(), count - first);
  }

  alignas(64) std::atomic<std::uint64_t> written;
  alignas(64) std::atomic<std::uint64_t> read;
  alignas(64) std::array<char, capacity> bytes;
};

inline std::int64_t now_ns() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

}  // namespace oclperf::trace
