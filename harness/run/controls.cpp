#include "harness/run/controls.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "harness/stats/descriptive.hpp"
#include "harness/support/hash.hpp"

namespace oclperf {

void ControlSampler::sample() {
  if (since_last_ && since_last_->elapsed_ms() < 100) return;
  from_.resize(8U << 20, 1);
  to_.resize(from_.size(), 2);
  // The second of two passes, as the supervisor has just woken up.
  const auto time = [&](const char* name, auto work) {
    work();
    const Stopwatch watch;
    work();
    samples_[name].push_back(watch.elapsed_ms());
  };
  time("memory_ms", [&] { std::memcpy(to_.data(), from_.data(), from_.size()); });
  time("core_ms", [&] {
    std::uint64_t hash = 0;
    for (int i = 0; i < 10000; ++i) hash = hash_bytes(to_.data(), 200, hash);
  });
  time("system_call_ms", [] {
    for (int i = 0; i < 1000; ++i) syscall(SYS_getppid);
  });
  since_last_.emplace();
}

Controls ControlSampler::take_round(const Load& load) {
  Controls round = std::exchange(samples_, {});
  since_last_.reset();
  for (auto& entry : round) entry.second = {stats::median(entry.second)};
  // The counters tick a hundred times a second.
  if (!round.empty() && load.wall_s >= 0.2 && load.cores > 0) {
    const double others_s = std::max(0.0, load.busy_s - load.own_s);
    round["load"] = {1 + (others_s / load.cores + load.throttled_s) / load.wall_s};
  }
  return round;
}

}  // namespace oclperf
