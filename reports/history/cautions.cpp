#include "reports/history/cautions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/support/errors.hpp"
#include "reports/compare/differences.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// The first change of device, in words; empty if there is none.
std::string device_mismatch(const Timeline& timeline) {
  const NamedRun* named = nullptr;
  for (const DatedRun& run : timeline.runs()) {
    const Environment& environment = run.head.results.environment;
    if (environment.device.name.empty()) continue;
    if (named != nullptr && !same_device(named->results.environment, environment)) {
      return fmt::format("the devices differ: {} in {}, and {} in {}",
                         named->results.environment.device.name, named->name,
                         environment.device.name, run.head.name);
    }
    named = &run.head;
  }
  return {};
}

}  // namespace

std::vector<std::string> check_runs(const Timeline& timeline, const HistoryOptions& options) {
  const std::vector<DatedRun>& runs = timeline.runs();
  std::vector<std::string> warnings;
  if (const std::string mismatch = device_mismatch(timeline); !mismatch.empty()) {
    if (!options.allow_mismatch) {
      throw UsageError(mismatch + "; --allow-mismatch puts them in one history all the same");
    }
    warnings.push_back(fmt::format("Mismatch: {}.", mismatch));
  }
  const auto compiled_cold = [](const DatedRun& run) {
    return run.head.results.settings.cold_compile;
  };
  for (const std::string& key : phase_keys(PhaseInfo::Gates::with_cold_compile)) {
    if (std::ranges::count(options.phases, key) == 0 || std::ranges::all_of(runs, compiled_cold))
      continue;
    throw UsageError(
        fmt::format("--phase {} needs runs that were all made with --cold-compile", key));
  }

  const auto warn_of = [&](const char* what, auto holds) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (holds(i)) names.push_back(fmt::format("{} ({})", runs[i].head.name, runs[i].date.text));
    }
    if (!names.empty()) warnings.push_back(fmt::format("{}: {}.", what, some_of(names)));
  };
  warn_of("Incomplete runs or shards, whose missing rows do not count as removed",
          [&](std::size_t i) { return !runs[i].is_whole(); });
  warn_of("Runs with the date of the one before, put in order by label and name",
          [&](std::size_t i) { return i > 0 && runs[i].date.seconds == runs[i - 1].date.seconds; });
  warn_of("Runs with warnings of their own, which `oclperf report` prints",
          [&](std::size_t i) { return !runs[i].head.results.warnings.empty(); });
  return warnings;
}

}  // namespace oclperf::reports
