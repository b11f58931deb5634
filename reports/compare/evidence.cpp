#include "reports/compare/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "harness/stats/descriptive.hpp"
#include "reports/compare/sides.hpp"

namespace oclperf::reports {
namespace {

/// The chance of any false alarm in a family, were every true ratio right at the threshold.
constexpr double alpha = 0.05;

/// The ratio that is allowed for in the direction of the change, as a factor of 1 or more.
double allowed(const PhaseChange& change) {
  return change.ratio > 1 ? change.allowance.high : 1 / change.allowance.low;
}

/// Two or three runs tell little of their drift, but none amounts to the coarse ratio.
double p_value_of(const Evidence& evidence, double threshold) {
  const auto beyond = [&](const stats::Change& test, double least) {
    const double factor = least * allowed(evidence.change);
    return evidence.change.ratio > 1 ? test.p_above(factor) : test.p_below(factor);
  };
  double p = beyond(evidence.test.value(), threshold);
  if (evidence.test_without_drift) {
    p = std::min(p, beyond(*evidence.test_without_drift, coarse_ratio * threshold));
  }
  return p * evidence.looks;
}

/// `proven` tells whether the test puts the change beyond the threshold, in the ratio's direction.
Verdict verdict_of(const Evidence& evidence, bool proven, double threshold) {
  const PhaseChange& change = evidence.change;
  const double size = std::max(change.ratio, 1 / change.ratio) / allowed(change);
  const bool apart = evidence.gap / allowed(change) >= coarse_ratio;
  const bool called =
      change.rounds >= enough_rounds ? proven : size >= coarse_ratio && (proven || apart);
  if (called && size > threshold && !evidence.only_screened) {
    return change.ratio > 1 ? Verdict::regressed : Verdict::improved;
  }
  const bool inside = change.interval &&
                      change.interval->low / change.allowance.high >= 1 / threshold &&
                      change.interval->high / change.allowance.low <= threshold;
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
  double by_test = evidence.test->detectable(threshold, level);
  if (evidence.test_without_drift) {
    by_test =
        std::min(by_test, evidence.test_without_drift->detectable(coarse_ratio * threshold, level));
  }
  if (evidence.change.rounds >= enough_rounds) return by_test;
  const double size = std::max(evidence.change.ratio, 1 / evidence.change.ratio);
  return std::max(coarse, std::min(by_test, coarse_ratio * size / evidence.gap));
}

}  // namespace

Evidence weigh(const std::string& key, const Side& old, const Side& fresh,
               std::optional<stats::Drift> drift) {
  const std::vector<double> old_ms = old.times_ms();
  const std::vector<double> new_ms = fresh.times_ms();
  Evidence evidence;
  evidence.only_screened = fresh.only_screened;
  PhaseChange& change = evidence.change;
  change.key = key;
  change.old_ms = stats::median(old_ms);
  change.new_ms = stats::median(new_ms);
  change.ratio = change.new_ms / change.old_ms;
  change.rounds = std::min(old.rounds(), fresh.rounds());
  const auto [fast, slow] = change.ratio > 1 ? std::tie(old_ms, new_ms) : std::tie(new_ms, old_ms);
  evidence.gap = std::ranges::min(slow) / std::ranges::max(fast);
  if (change.rounds < 2) return evidence;

  const std::vector<stats::Series> olds = old.series();
  const stats::Series& now = fresh.runs[0].times;
  const stats::Change& test =
      evidence.test.emplace(drift ? stats::welch(olds, now, *drift) : stats::welch(olds, now));
  if (olds.size() > 1) evidence.test_without_drift = stats::welch(olds, now, {});
  // The interval is about the means of the logarithms, and may miss the ratio of the medians.
  change.interval = {std::min(test.quantile(0.05), change.ratio),
                     std::max(test.quantile(0.95), change.ratio)};
  return evidence;
}

std::optional<Evidence> weigh(const Pair& pair, Phases Row::*phases, const std::string& key,
                              std::size_t screening_rounds) {
  CompareOptions options;
  options.screening_rounds = screening_rounds;
  const Side old = side_of(pair.olds, phases, key, options);
  const Side fresh = side_of({&pair.fresh, 1}, phases, key, options);
  if (old.runs.empty() || fresh.runs.empty()) return std::nullopt;
  return weigh(key, old, fresh);
}

void judge(std::span<Evidence* const> family, double threshold_percent) {
  const double threshold = 1 + threshold_percent / 100;
  const auto is_tested = [](const Evidence* each) { return each->test && !each->only_screened; };
  std::vector<double> p_values;
  for (const Evidence* each : family) {
    if (is_tested(each)) p_values.push_back(p_value_of(*each, threshold));
  }
  const std::vector<bool> proven = stats::holm(p_values, alpha);
  const double level = alpha / static_cast<double>(std::max<std::size_t>(p_values.size(), 1));
  std::size_t next = 0;
  for (Evidence* each : family) {
    PhaseChange& change = each->change;
    change.verdict = verdict_of(*each, is_tested(each) && proven[next++], threshold);
    // A machine that got faster hides as much of a slowdown as a slower one is forgiven.
    change.detectable = detectable_of(*each, threshold, level / each->looks) *
                        std::max(change.allowance.high, 1 / change.allowance.low);
  }
}

}  // namespace oclperf::reports
