// What the rounds say about each phase of each row, and which changes that is enough to call.
#pragma once

#include "harness/stats/change.hpp"
#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

/// With fewer rounds a side, two-humped noise makes a t-test raise false alarms in most suites.
inline constexpr std::size_t enough_rounds = 10;
/// The least change that is called on fewer.
inline constexpr double coarse_ratio = 1.5;

struct Evidence {
  PhaseChange change;
  std::optional<stats::Change> test;  ///< none without two rounds a side
  double gap = 1;  ///< between the two sides' nearest rounds, as a ratio; under 1 if they overlap
  bool only_screened = false;
  std::optional<stats::Change> test_without_drift = {};
  double looks = 1;  ///< its p-value counts this many times
};

struct Side;

/// Both sides have runs. Without `drift`, it is that of the old ones.
Evidence weigh(const std::string& key, const Side& old, const Side& fresh,
               std::optional<stats::Drift> drift = {});

/// One phase of `phases` (Row::phases or Row::kernel_times); none unless both sides timed it.
std::optional<Evidence> weigh(const Pair& pair, Phases Row::*phases, const std::string& key,
                              std::size_t screening_rounds);

/// Gives each its verdict and its detectable slowdown, correcting for how many there are.
void judge(std::span<Evidence* const> family, double threshold_percent);

}  // namespace oclperf::reports
