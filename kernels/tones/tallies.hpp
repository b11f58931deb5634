// The work-group that counts a histogram in local memory.
#pragma once

#include "kernels/common/call.hpp"

namespace oclperf::kernels {

/// What tones/histogram.clh needs to know.
struct TallyOptions {
  explicit TallyOptions(Call& call) {
    const DeviceLimits& device = call.limits;
    const int usual = device.is_cpu ? 1 : call.fitted({call.by_load(512, 1024, 1024), 1}).width;
    group = {call.tunable("group", usual, {256, 512, 1024}), 1};
    const int usual_copies = device.is_cpu                           ? 1
                             : device.local_memory_bytes >= 48 << 10 ? call.by_load(16, 16, 32)
                                                                     : 8;
    copies = call.tunable("copies", usual_copies, {1, 4, 8, 16, 32});
  }

  cv::Size group;
  int copies;  ///< of each counter
};

}  // namespace oclperf::kernels
