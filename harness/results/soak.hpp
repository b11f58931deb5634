// What a soak measured: each frame's latency, and the worker's memory second by second.
#pragma once

#include <vector>

#include "harness/results/row.hpp"

namespace oclperf {

struct Pace {
  double fps = 30;
  double duration_s = 60;

  /// The frames that are due: the first at once, and the last before the end.
  [[nodiscard]] std::size_t frames() const;
};

/// The most frames that a soak may have due.
inline constexpr double max_soak_frames = 1e7;

struct SoakedRow {
  Row row;                          ///< its id, status and message
  std::vector<float> latencies_ms;  ///< of each frame that ran, from when it was due
  std::vector<double> memory_bytes;
  std::size_t checked_frames = 0;
};

}  // namespace oclperf
