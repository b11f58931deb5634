#include "reports/compare/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/stats/descriptive.hpp"

namespace oclperf::reports {
namespace {

/// The chance of any false alarm in a family, were every true ratio right at the threshold.
constexpr double alpha = 0.05;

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

struct Side {
  std::vector<stats::Series> runs;  ///< those that have rounds
  std::vector<double> times_ms;     ///< their rounds; or the medians of runs that have none
  bool only_screened = false;

  [[nodiscard]] std::size_t rounds() const { return runs.empty() ? 0 : times_ms.size(); }
};

Side side_of(std::span<const Found> found, Phases Row::*phases, const std::string& key,
             std::size_t screening_rounds) {
  Side side;
  std::vector<double> medians_ms;
  for (const auto& [run, row] : found) {
    const auto entry = (row->*phases).find(key);
    if (entry == (row->*phases).end()) continue;
    const Phase& times = entry->second;
    std::vector<double> rounds = times.round_medians_ms();
    side.only_screened = screening_rounds > 0 && rounds.size() <= screening_rounds;
    if (!side.only_screened) {
      rounds.erase(rounds.begin(), rounds.begin() + static_cast<std::ptrdiff_t>(screening_rounds));
    }
    std::erase_if(rounds, [](double ms) { return !is_time(ms); });
    if (is_time(times.median_ms)) medians_ms.push_back(times.median_ms);
    if (rounds.empty()) continue;
    side.times_ms.insert(side.times_ms.end(), rounds.begin(), rounds.end());
    const bool by_events = key == phase::kernel || phases == &Row::kernel_times;
    side.runs.push_back(
        {std::move(rounds), by_events ? device_step_ms(times, run->environment.device) : 1e-6});
  }
  if (side.runs.empty()) side.times_ms = std::move(medians_ms);
  return side;
}

/// `proven` tells whether the test puts the change beyond the threshold, in the ratio's direction.
Verdict verdict_of(const Evidence& evidence, bool proven, double threshold) {
  const PhaseChange& change = evidence.change;
  const double size = std::max(change.ratio, 1 / change.ratio);
  const bool called = change.rounds >= enough_rounds
                          ? proven
                          : size >= coarse_ratio && (proven || evidence.gap >= coarse_ratio);
  if (called && size > threshold && !evidence.only_screened) {
    return change.ratio > 1 ? Verdict::regressed : Verdict::improved;
  }
  const bool inside = change.interval && change.interval->low >= 1 / threshold &&
                      change.interval->high <= threshold;
  return inside ? Verdict::same : Verdict::inconclusive;
}

double detectable_of(const Evidence& evidence, double threshold, double level) {
  const double coarse = std::max(coarse_ratio, threshold);
  if (!evidence.test) return coarse;
  if (evidence.only_screened) {
    // It would have been confirmed on more rounds, with this noise.
    const double share = static_cast<double>(evidence.change.rounds) / enough_rounds;
    return stats::Change{0, evidence.test->standard_error * std::sqrt(share), enough_rounds - 1}
        .detectable(threshold, level);
  }
  const double by_test = evidence.test->detectable(threshold, level);
  if (evidence.change.rounds >= enough_rounds) return by_test;
  const double size = std::max(evidence.change.ratio, 1 / evidence.change.ratio);
  return std::max(coarse, std::min(by_test, coarse_ratio * size / evidence.gap));
}

}  // namespace

std::optional<Evidence> weigh(const Pair& pair, Phases Row::*phases, const std::string& key,
                              std::size_t screening_rounds) {
  const Side old = side_of(pair.olds, phases, key, screening_rounds);
  const Side fresh = side_of({&pair.fresh, 1}, phases, key, screening_rounds);
  if (old.times_ms.empty() || fresh.times_ms.empty()) return std::nullopt;

  Evidence evidence;
  evidence.only_screened = fresh.only_screened;
  PhaseChange& change = evidence.change;
  change.key = key;
  change.old_ms = stats::median(old.times_ms);
  change.new_ms = stats::median(fresh.times_ms);
  change.ratio = change.new_ms / change.old_ms;
  change.rounds = std::min(old.rounds(), fresh.rounds());
  const auto [fast, slow] = change.ratio > 1 ? std::pair(&old, &fresh) : std::pair(&fresh, &old);
  evidence.gap = std::ranges::min(slow->times_ms) / std::ranges::max(fast->times_ms);
  if (change.rounds >= 2) {
    const stats::Change& test = evidence.test.emplace(stats::welch(old.runs, fresh.runs[0]));
    // The interval is about the means of the logarithms, and may miss the ratio of the medians.
    change.interval = {std::min(test.quantile(0.05), change.ratio),
                       std::max(test.quantile(0.95), change.ratio)};
  }
  return evidence;
}

void judge(std::span<Evidence* const> family, double threshold_percent) {
  const double threshold = 1 + threshold_percent / 100;
  const auto is_tested = [](const Evidence* each) { return each->test && !each->only_screened; };
  std::vector<double> p_values;
  for (const Evidence* each : family) {
    if (!is_tested(each)) continue;
    const stats::Change& test = *each->test;
    p_values.push_back(each->change.ratio > 1 ? test.p_above(threshold) : test.p_below(threshold));
  }
  const std::vector<bool> proven = stats::holm(p_values, alpha);
  const double level = alpha / static_cast<double>(std::max<std::size_t>(p_values.size(), 1));
  std::size_t next = 0;
  for (Evidence* each : family) {
    each->change.verdict = verdict_of(*each, is_tested(each) && proven[next++], threshold);
    each->change.detectable = detectable_of(*each, threshold, level);
  }
}

}  // namespace oclperf::reports
