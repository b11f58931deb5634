#include "harness/run/interrupt.hpp"

#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t caught = 0;

}  // namespace

InterruptGuard::InterruptGuard() {
  caught = 0;
  struct sigaction action {};
  action.sa_handler = [](int) { caught = 1; };
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &action, &previous_[i]);
  if (previous_.back().sa_handler == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
}

void throw_if_interrupted() {
  if (caught != 0) throw Interrupted();
}

}  // namespace oclperf
