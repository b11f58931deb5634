#include "reports/compare/sides.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oclperf::reports {
namespace {

bool is_time(double ms) { return ms >= 1e-9 && ms <= 1e12; }

/// Drivers overstate their timer's step (the H100 says 1000 ns, and ticks in 32), so the step is
/// the largest that the round's extremes are multiples of, if that is less.
double device_step_ms(const Phase& times, const DeviceInfo& device) {
  std::uint64_t step_ns = 0;
  for (const RoundTimes& round : times.rounds) {
    for (const double ms : {round.min_ms, round.max_ms}) {
      if (is_time(ms)) step_ns = std::gcd(step_ns, std::llround(ms * 1e6));
    }
  }
  const std::uint64_t claimed_ns = std::max<std::uint64_t>(device.timer_resolution_ns, 1);
  return static_cast<double>(step_ns > 1 ? std::min(step_ns, claimed_ns) : claimed_ns) / 1e6;
}

}  // namespace

std::vector<double> Side::times_ms() const {
  std::vector<double> all;
  for (const RunTimes& run : runs) std::ranges::copy(run.times.rounds, std::back_inserter(all));
  return all;
}

std::vector<stats::Series> Side::series() const {
  std::vector<stats::Series> all(runs.size());
  std::ranges::transform(runs, all.begin(), &RunTimes::times);
  return all;
}

Side side_of(std::span<const Found> found, Phases Row::*phases, const std::string& key,
             const CompareOptions& options) {
  const std::size_t screening = options.screening_rounds;
  // A time budget may end a row's fresh rounds before they say as much as its screening.
  const std::size_t least_fresh = options.first_look_rounds > 0 ? screening : 1;
  Side side;
  std::vector<RunTimes> medians;
  for (const Found& source : found) {
    const auto entry = (source.row->*phases).find(key);
    if (entry == (source.row->*phases).end()) continue;
    const Phase& times = entry->second;
    std::vector<double> rounds = times.round_medians_ms();
    side.only_screened = screening > 0 && rounds.size() < screening + least_fresh;
    if (screening > 0 && !side.only_screened) {
      rounds.erase(rounds.begin(), rounds.begin() + static_cast<std::ptrdiff_t>(screening));
    }
    std::erase_if(rounds, [](double ms) { return !is_time(ms); });
    if (is_time(times.median_ms)) medians.push_back({source, {{times.median_ms}}});
    if (rounds.empty()) continue;
    const bool by_events = key == phase::kernel || phases == &Row::kernel_times;
    const double step_ms = by_events ? device_step_ms(times, source.run->environment.device) : 1e-6;
    side.runs.push_back({source, {std::move(rounds), step_ms}});
  }
  side.has_rounds = !side.runs.empty();
  if (!side.has_rounds) side.runs = std::move(medians);
  return side;
}

}  // namespace oclperf::reports
