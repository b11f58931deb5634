// Which card? Runs on any devices, ranked over the rows that all of them passed.
#pragma once

#include "harness/results/facts.hpp"
#include "reports/compare/compare.hpp"

namespace oclperf::reports {

/// Of one run, over some of the shared rows.
struct Speed {
  std::string name;  ///< of the phase or the family
  std::size_t rows = 0;
  double geometric_mean_ms = 0;
  double speed = 0;                  ///< as a multiple of the last run's in the ranking
  std::optional<Interval> interval;  ///< 90%, from this run's rounds; none without two
};

/// Rows that a run did not pass, for one reason.
struct Shortfall {
  std::string reason;  ///< a status, `host work` or `not run`
  std::vector<std::string> ids;
};

struct RankedRun {
  std::string label;  ///< or, without one, its file
  std::string device;
  std::string driver;
  std::string file;
  bool complete = true;
  Facts facts;
  Speed overall;
  std::vector<Speed> phases;    ///< the same ones in every run
  std::vector<Speed> families;  ///< in the ranking's phase
  bool clear_of_next = true;    ///< both have intervals, and they do not overlap
  std::optional<double> price;
  std::optional<double> watts;  ///< above idle, in the `gpu` phase: the geometric mean
  std::vector<Shortfall> could_not;
  std::vector<double> times_ms;  ///< of the shared rows

  [[nodiscard]] std::optional<double> speed_per_price() const;
  [[nodiscard]] std::optional<double> speed_per_watt() const;
};

struct Ranking {
  std::string phase;
  std::vector<std::string> shared_ids;
  std::size_t left_out = 0;     ///< selected rows that some run did not pass
  std::vector<RankedRun> runs;  ///< the fastest first
  std::vector<std::string> warnings;
};

struct RankOptions {
  std::vector<std::string> filters = {};
  std::vector<std::string> excludes = {};
  std::vector<std::string> prices = {};  ///< each LABEL=N
  std::string phase = phase::gpu;
};

/// Throws UsageError for fewer than two runs, no shared row, or a bad price.
Ranking rank(std::span<const NamedRun> runs, const RankOptions& options);

}  // namespace oclperf::reports
