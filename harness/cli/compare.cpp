// `oclperf compare`: has anything broken or slowed since the old runs? It needs no device.

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/compare_traces.hpp"
#include "harness/cli/gate.hpp"

namespace oclperf::cli {

ExitCode compare_command(const Registry& registry, const Flags& flags) {
  if (flags.inputs.size() < 2) throw UsageError("compare needs old and new results: OLD.. NEW");
  const auto is_traced = [](const std::string& path) { return !trace_files(path).empty(); };
  if (std::ranges::any_of(flags.inputs, is_traced)) return compare_traces_command(flags);
  Gate gate(flags);
  gate.options.filters = flags.settings.selection.filters;
  gate.options.excludes = flags.settings.selection.excludes;

  std::vector<reports::NamedRun> old_runs;
  for (const std::string& path : std::span(flags.inputs).first(flags.inputs.size() - 1)) {
    for (reports::NamedRun& run : load_runs(registry, path, Samples::drop)) {
      keep_families(registry, flags, run.results);
      // A run that is named twice is no more evidence than once.
      if (std::ranges::count(old_runs, run.results, &reports::NamedRun::results) > 0) continue;
      old_runs.push_back(std::move(run));
    }
  }
  auto new_runs = load_runs(registry, flags.inputs.back(), Samples::drop);
  if (new_runs.size() > 1) {
    throw UsageError(fmt::format(
        "{} holds {} runs, which differ in label, date, device or driver: NEW must be one run",
        flags.inputs.back(), new_runs.size()));
  }
  Results& fresh = new_runs.front().results;
  keep_families(registry, flags, fresh);
  if (fresh.program.empty()) fresh.program = flags.program;
  return gate.publish(reports::compare(old_runs, new_runs.front(), gate.options));
}

}  // namespace oclperf::cli
