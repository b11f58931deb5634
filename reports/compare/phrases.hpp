// Phrases that the formats of a comparison share.
#pragma once

#include "reports/compare/comparison.hpp"

namespace oclperf::reports {

/// `1.52x (1.48-1.56)`, or `1.52x` without an interval.
std::string ratio_text(const PhaseChange& change);

/// A ratio above 1, as `12%` or `3.5 times`.
std::string slowdown_text(double ratio);

/// A row's notes, and for an inconclusive one what could have been seen.
std::string row_notes(const RowChange& row);

/// `12 rows: 1 regressed, 0 inconclusive, 11 same`
std::string counts_text(const Comparison& comparison);

/// `FAIL: 1 row regressed`, or `PASS: ...`
std::string gate_text(const Comparison& comparison);

inline constexpr const char* ratio_legend =
    "A ratio is new time over old, with its 90% interval: above 1 is slower.";

}  // namespace oclperf::reports
