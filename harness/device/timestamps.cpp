#include "harness/device/timestamps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace oclperf {

std::string why_false(std::span<const TwoClocks> samples, double step_ms) {
  const auto fault = [=](const TwoClocks& sample) -> std::string {
    if (sample.events_ms < 0) return "a command ended before it began";
    const bool too_long = sample.events_ms > 1.1 * sample.wall_ms + 2 * step_ms;
    const bool nothing = sample.events_ms == 0 && step_ms <= 1e-5;  // no command is that short
    if (!too_long && !nothing) return {};
    return fmt::format("the device claims {:.3g} ms for a call that took {:.3g} ms by the clock",
                       sample.events_ms, sample.wall_ms);
  };
  const auto is_false = [&](const TwoClocks& sample) { return !fault(sample).empty(); };
  if (2 * std::ranges::count_if(samples, is_false) <= std::ssize(samples)) return {};
  return fault(*std::ranges::find_if(samples, is_false));
}

}  // namespace oclperf
