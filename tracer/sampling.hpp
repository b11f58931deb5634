// Chooses the commands whose device time is read. An event with timestamps costs NVIDIA's driver
// about 10 µs, more than the launch itself, so a loop that launches fast has a random sample timed.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <random>
#include <unordered_map>

#include "harness/trace/ring.hpp"

namespace oclperf::trace {

class Sampling {
 public:
  /// For a command that this stack enqueues now.
  bool times(std::uint64_t stack, std::int64_t now_ns) {
    if (times_all_) return true;
    if (stacks_.size() == max_stacks) stacks_.clear();
    History& history = stacks_[stack];
    const bool fast = now_ns - history.last_ns < fast_ns;
    history.last_ns = now_ns;
    return ++history.commands <= timed_at_first || !fast || random_() % one_in == 0;
  }

 private:
  static constexpr std::uint64_t timed_at_first = 200;
  static constexpr std::int64_t fast_ns = 10'000'000;
  static constexpr unsigned one_in = 16;
  static constexpr std::size_t max_stacks = 20000;

  struct History {
    std::uint64_t commands = 0;
    std::int64_t last_ns = 0;
  };

  bool times_all_ = std::getenv(time_all_variable) != nullptr;
  std::unordered_map<std::uint64_t, History> stacks_;
  std::minstd_rand random_;
};

}  // namespace oclperf::trace
