// What sets two runs apart before any time is looked at.
#pragma once

#include "reports/compare/pairing.hpp"

namespace oclperf::reports {

/// A file that names no device matches any.
bool same_device(const Environment& a, const Environment& b);

/// Its name, label, date, device and driver, in a line.
std::string describe_run(const NamedRun& run);

/// Why the runs should not be compared: another device, or an incomplete run. Often empty.
std::vector<std::string> find_mismatches(std::span<const NamedRun> old_runs,
                                         const NamedRun& new_run);

/// In the environment, the settings and the inputs. What an imported file does not say is no
/// difference.
std::vector<Difference> find_differences(std::span<const NamedRun> old_runs,
                                         const NamedRun& new_run, std::span<const Pair> pairs);

}  // namespace oclperf::reports
