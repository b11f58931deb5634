#include "harness/run/test_system.hpp"

#include <set>

#include "harness/case/assets.hpp"
#include "harness/run/interrupt.hpp"

namespace oclperf {

TestSystem::TestSystem(const Registry& registry, Settings settings)
    : settings_(std::move(settings)), plan_(make_plan(registry, settings_.selection)) {
  settings_.selection.suite = suite_name(settings_.selection);
  if (settings_.verify) settings_.rounds = 1;
  if (settings_.xbottom > settings_.xtop) throw UsageError("--xbottom must not be above --xtop");
}

std::vector<std::string> TestSystem::row_ids() const {
  std::vector<std::string> ids;
  for (const PlannedWorkload& planned : plan_) {
    for (const Row& row : planned.rows) ids.push_back(row.id);
  }
  return ids;
}

std::vector<std::string> TestSystem::missing_samples() const {
  std::set<std::string> missing;
  for (const PlannedWorkload& planned : plan_) {
    for (const std::string& name : planned.samples) {
      const std::filesystem::path path = sample_folder(settings_.workdir) / name;
      if (!std::filesystem::is_regular_file(path)) missing.insert(path.string());
    }
  }
  return {missing.begin(), missing.end()};
}

FinishedRun TestSystem::run(const RunOptions& options) const {
  ResultFolder::require_unused(options.out);
  const InterruptGuard guard;
  Run run(plan_, settings_, options.label);
  run.begin(ResultFolder(options.out));
  std::optional<Failure> stopped;
  try {
    Progress progress(options.progress, run.results().rows.size(), settings_.rounds);
    for (int round = 1; round <= settings_.rounds; ++round) {
      progress.start_round(round);
      run.round(round, progress);
    }
  } catch (const Failure& failure) {
    stopped = failure;
  }
  return std::move(run).finish(stopped);
}

}  // namespace oclperf
