// Empties the data caches between samples, for --cold.
//
// It reads a large buffer. Writing one would leave dirty lines, whose write-back the next sample
// would pay for.
#pragma once

#include <opencv2/core/mat.hpp>

#include "harness/device/context.hpp"

namespace oclperf {

class Evictor {
 public:
  explicit Evictor(const Context& context);

  void evict_host() const;
  void evict_device() const;

 private:
  const Context& context_;
  cv::Mat host_buffer_;
  cv::UMat device_buffer_;
};

}  // namespace oclperf
