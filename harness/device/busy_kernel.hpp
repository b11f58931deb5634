// The `busy` kernel clock. On an idle GPU, a command's events include about 2 µs that depend on the
// host. Queued behind a running kernel, the command starts as that one ends, and they do not.
#pragma once

#include <functional>

namespace oclperf {

/// While it lives, each command that a Recording times is queued behind a short kernel of one
/// work-item. That kernel touches no memory, so the caches stay as warm or cold as they were.
class KeepDeviceBusy {
 public:
  /// Does nothing unless `wanted`. The first in a context builds the kernel and finds its length.
  explicit KeepDeviceBusy(bool wanted);
  KeepDeviceBusy(const KeepDeviceBusy&) = delete;
  KeepDeviceBusy& operator=(const KeepDeviceBusy&) = delete;
  ~KeepDeviceBusy();

  /// For the hooks: calls `enqueue`, which puts a command on a cl_command_queue, behind that
  /// kernel. The trace does not see the kernel.
  static int behind_it(void* queue, const std::function<int()>& enqueue);
};

}  // namespace oclperf
