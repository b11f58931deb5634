// Turns Ctrl-C, SIGTERM and SIGHUP into an exception, where the results can still be written.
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
  std::array<struct sigaction, 3> previous_{};
};

/// Throws Interrupted if a guard has caught a signal.
void throw_if_interrupted();

}  // namespace oclperf
