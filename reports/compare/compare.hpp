// Compares a new run with one or more old ones, row by row.
#pragma once

#include <span>

#include "harness/results/known.hpp"
#include "harness/results/results.hpp"
#include "reports/compare/comparison.hpp"

namespace oclperf::reports {

struct NamedRun {
  std::string name;  ///< its file, as the user gave it
  Results results;
};

struct CompareOptions {
  double threshold_percent = 5;
  std::vector<std::string> phases;  ///< that gate; empty for gpu, kernel and gpu_total, or else cpu
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  KnownList known;
  bool allow_mismatch = false;
  /// If positive, a row with more rounds than this is judged on the later ones alone. The others
  /// were only screened, and can be no more than `same` or `inconclusive`.
  std::size_t screening_rounds = 0;
  /// If positive, a row is first judged on this many fresh rounds, and again each time that they
  /// double. The chance of a false alarm is split over those looks.
  std::size_t first_look_rounds = 0;
  bool interleaved = false;  ///< the sides took turns on one machine, so it cannot be the cause
  double must_detect_percent =
      0;  ///< if positive, the slowdown that every row must be able to show
};

/// Throws UsageError for runs that must not be compared, or that leave nothing to gate on.
Comparison compare(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                   const CompareOptions& options);

/// The ids of the rows whose ratio of medians is beyond the threshold in one of `phases`, or if
/// there are none, in a gated phase.
std::vector<std::string> suspects(const Comparison& screening,
                                  const std::vector<std::string>& phases);

/// Phase keys as typed, in their own spelling. Throws UsageError for an unknown one.
std::vector<std::string> parse_phases(const std::vector<std::string>& lists);

}  // namespace oclperf::reports
