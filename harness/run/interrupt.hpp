// Turns Ctrl-C and SIGTERM into an exception at a point where the results can still be written.
#pragma once

#include <array>
#include <csignal>

namespace oclperf {

/// Catches the signals while it lives.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  std::array<struct sigaction, 2> previous_{};
};

/// Throws Interrupted if a guard has caught a signal.
void throw_if_interrupted();

}  // namespace oclperf
