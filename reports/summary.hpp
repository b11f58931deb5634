// Figures over many rows: speedups on average, and the fastest of rival ways.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/results/results.hpp"

namespace oclperf::reports {

/// The speedups of one phase, over the rows that count in a summary.
struct SpeedupSummary {
  int rows = 0;
  double geometric_mean = 0;
  int above = 0;  ///< --xtop
  int between = 0;
  int below = 0;  ///< --xbottom
};

/// Over one impl, or over all if `impl` is empty.
SpeedupSummary summarise_speedups(const Results& results, const std::string& phase_key,
                                  const std::string& impl = {});

/// The same for each family that has such rows, in the order of their names.
std::map<std::string, SpeedupSummary> summarise_families(const Results& results,
                                                         const std::string& phase_key);

/// By `gpu` time: by over 5%, and with the middle half of its rounds below the other's. With under
/// four rounds, all count, give or take their samples' deviation. With none, by 1.5 times.
bool clearly_faster(const Row& a, const Row& b);
/// The same of any two phases.
bool clearly_faster(const Phase& fast, const Phase& slow);

/// Rows that differ only in their case's choice axis, ranked by `gpu` time.
struct Contest {
  std::string title;  ///< the rows' id without that axis
  const Row* winner = nullptr;
  const Row* runner_up = nullptr;
  bool clear = false;  ///< as `clearly_faster`
};

std::vector<Contest> find_contests(const Results& results);

}  // namespace oclperf::reports
