// Keeps the timing thread on one core, so that no migration falls into a sample.
#pragma once

#include <sched.h>

namespace oclperf {

class ThreadPin {
 public:
  /// Pins the calling thread to the core that it is on, if `wanted` and if the system allows it.
  explicit ThreadPin(bool wanted);
  ThreadPin(const ThreadPin&) = delete;
  ThreadPin& operator=(const ThreadPin&) = delete;

  /// Also frees the threads that were started meanwhile. They inherit the one core, and a pool of
  /// them would slow every later `cpu` phase.
  ~ThreadPin();

 private:
  cpu_set_t allowed_{};
  cpu_set_t core_{};
  bool pinned_ = false;
};

}  // namespace oclperf
