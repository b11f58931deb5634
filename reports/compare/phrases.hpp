// Phrases that the formats of a comparison share.
#pragma once

#include "reports/compare/comparison.hpp"

namespace oclperf::reports {

/// `1.52x (1.48-1.56)`, or `1.52x` without an interval.
std::string ratio_text(const PhaseChange& change);

/// The same, and the verdict.
std::string phase_text(const PhaseChange& change);

/// A ratio above 1, as `12%` or `3.5 times`.
std::string slowdown_text(double ratio);

/// A row's notes, and for an inconclusive one what could have been seen.
std::string row_notes(const RowChange& row);

/// `12 rows: 1 regressed, 0 inconclusive, 11 same`
std::string counts_text(const Comparison& comparison);

/// The geometric mean, with three decimals or as many as it takes not to be 0.
std::string mean_text(const PhaseSummary& summary);

/// `2 regressed, 10 same`
std::string counts_text(const PhaseSummary& summary);

/// What `signs` of another machine mean for this comparison. Empty if they are.
std::string machine_text(const std::string& signs, const Comparison& comparison);

/// Both sides' ceilings, each after its title; none unless both have them.
std::vector<std::pair<std::string, std::string>> ceilings_lines(const Comparison& comparison);

/// Which rows fall short of --must-detect.
std::string too_blunt_text(const Comparison& comparison);

/// `PASS: ..`, `FAIL: ..` or `TOO BLUNT: ..`, with the rows decided and the slowdown that could
/// show.
std::string gate_text(const Comparison& comparison);

inline constexpr const char* ratio_legend =
    "A ratio is new time over old, with its 90% interval: above 1 is slower.";

}  // namespace oclperf::reports
