// Records the OpenCL calls that OpenCV and this program make: the proof that the device worked.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace oclperf {

/// How much a Recording keeps. Only `counts` is cheap enough for a wall-clock sample.
enum class Detail {
  counts,
  times,     ///< and each command with its device time
  contents,  ///< and each command with its program's hash, and each transfer
};

/// A launch, or a copy or fill within the device.
struct Command {
  std::string name;  ///< the kernel's, or `(copy)` or `(fill)`
  bool is_launch = false;
  std::string program_hash;
  double device_ms = 0;  ///< as the driver tells it, so perhaps negative
};

/// Bytes that crossed between host and device, by a read, a write or a mapping.
struct Transfer {
  enum class Kind {
    fetch,
    send,
    echo,  ///< sends back exactly what was fetched; OpenCV does so after every look at a UMat
  };
  Kind kind;
  const void* buffer;
  std::size_t bytes;
};

struct Activity {
  int launches = 0;
  int copies = 0;
  int builds = 0;
  int fetches = 0;
  std::uint64_t transfer_bytes = 0;
  std::string failure;  ///< the first call that failed, even if its caller carried on
  std::vector<Command> commands;
  std::vector<Transfer> transfers;
  /// A command on another queue that had not ended when the recording did, if there was one.
  std::string outlasting = {};

  [[nodiscard]] bool used_device() const { return launches + copies > 0; }
};

/// Records from its construction to `stop`. There is one at a time.
class Recording {
 public:
  explicit Recording(Detail detail);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  /// Call it once the queue is finished.
  Activity stop();

  /// The first call that has failed so far; empty if none has.
  [[nodiscard]] std::string failure() const;

 private:
  std::unique_ptr<class Recorder> recorder_;
};

/// Routes OpenCV's OpenCL calls through the trace. Throws DeviceError if OpenCV has no OpenCL.
void trace_opencv();

}  // namespace oclperf
