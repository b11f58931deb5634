// Runs two sides in turns on one machine, so that whatever drifts touches both alike.
#pragma once

#include <array>
#include <set>

#include "harness/run/run.hpp"

namespace oclperf {

/// Runs `count` rounds a side, numbered from `first`, over the rows in `ids`. The order is old,
/// new, new, old and so on: a steady drift then cancels. Throws a Failure if a side cannot go on.
void alternate(std::array<Run, 2>& sides, int first, int count, const std::set<std::string>& ids,
               std::FILE* progress_stream);

/// The same, but it ends early once `enough` says so. That is asked whenever the sides are level.
void alternate(std::array<Run, 2>& sides, int first, int count, const std::set<std::string>& ids,
               std::FILE* progress_stream, const std::function<bool()>& enough);

}  // namespace oclperf
