// A run's environment and settings as flat text, to tell what sets two runs apart.
#pragma once

#include <map>

#include "harness/results/results.hpp"

namespace oclperf {

/// `device.name` or `settings.seed` -> its value. What is empty or unknown is left out.
using Facts = std::map<std::string, std::string>;

Facts facts_of(const Results& results);

/// Each reads `settings.seed (1, not 2)`.
struct RunDifferences {
  std::vector<std::string> fatal;    ///< another device or driver, or another way of measuring
  std::vector<std::string> notable;  ///< another processor, library or build
};

/// Could `part` belong to the same run as `first`, as a shard or as resumed rounds?
RunDifferences run_differences(const Results& first, const Results& part);

/// Their released names.
using Unlikeness = RunDifferences;
inline RunDifferences unlikeness(const Results& first, const Results& part) {
  return run_differences(first, part);
}

}  // namespace oclperf
