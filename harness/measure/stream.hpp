// Frames through one impl as a camera pipeline sends them: while one is worked on, the next goes up
// and the last comes down.
//
// Three slots on the device take turns, and the inputs alternate between two contents. So each slot
// gets other contents than it had, and a frame that is stale, early or skipped comes back wrong.
#pragma once

#include <deque>

#include "harness/device/memory.hpp"
#include "harness/device/pipeline.hpp"
#include "harness/measure/device_buffers.hpp"

namespace oclperf {

class Stream {
 public:
  /// The frames after which slots and contents repeat. Each has its own place to come back to.
  static constexpr int period = 6;

  Stream(const Context& context, WorkloadData& data, const Impl& impl);

  /// Sends a multiple of `period` frames, and waits for the last. Throws as DeviceBuffers::call
  /// does.
  Call run(int frames);

  /// Poisons those places, calls `runs`, and judges the last `period` frames.
  Verdict checked(const std::function<void()>& runs);

 private:
  struct Frame {
    Contents contents;
    std::vector<ImagePair> inputs;
    std::vector<ImagePair> outputs;
    HostBuffers host;
    std::vector<Object> results;
  };

  cv::Mat pinned_like(const cv::Mat& image);

  WorkloadData& data_;
  std::deque<DeviceBuffers> slots_;
  std::vector<PinnedImage> pinned_;
  std::vector<Frame> frames_;
  Pipeline pipeline_;
};

}  // namespace oclperf
