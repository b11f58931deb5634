#include "harness/run/test_system.hpp"

#include <set>

#include "harness/case/assets.hpp"
#include "harness/manifest/attach.hpp"
#include "harness/run/interrupt.hpp"

namespace oclperf {

namespace {

/// Leaves `plan` as it is, and returns false, unless it has all of those rows.
bool narrow_to(Plan& plan, const std::vector<Row>& rows) {
  std::set<std::string> ids;
  for (const Row& row : rows) ids.insert(row.id);
  Plan kept = plan;
  for (PlannedWorkload& planned : kept)
    std::erase_if(planned.rows, [&](const Row& row) { return ids.erase(row.id) == 0; });
  std::erase_if(kept, [](const PlannedWorkload& planned) { return planned.rows.empty(); });
  if (ids.empty()) plan = std::move(kept);
  return ids.empty();
}

}  // namespace

TestSystem::TestSystem(const Registry& registry, Settings settings, const std::string& resumed)
    : settings_(std::move(settings)) {
  Selection& selection = settings_.selection;
  if (selection.suite.empty() && !settings_.kernels.empty()) selection.suite = "full";
  selection.suite = suite_name(selection);
  // A check of one's own kernel has no use for its rivals.
  const bool alone = settings_.verify && selection.filters.empty();
  registry_ = std::make_shared<Registry>(with_manifests(registry, settings_.kernels, alone));
  Selection sized = selection;
  sized.overrides = with_picture_size(selection.overrides, settings_.image);
  plan_ = make_plan(*registry_, sized);
  if (!settings_.shard.empty()) settings_.shard = Shard::parse(settings_.shard).text();
  const std::optional<Results> earlier = ResultFolder::stored_plan(resumed);
  if (earlier && earlier->settings.selection == selection &&
      earlier->settings.shard == settings_.shard &&
      earlier->settings.kernels == settings_.kernels && narrow_to(plan_, earlier->rows)) {
    whole_plan_ = earlier->whole_plan;
  } else if (!settings_.shard.empty()) {
    const Shard shard = Shard::parse(settings_.shard);
    whole_plan_ = hash_of(plan_);
    plan_ = shard_of(std::move(plan_), shard);
  }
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
  ResultFolder::require_usable(options.out, options.resume);
  const InterruptGuard guard;
  // If that run is still going, even the probe would disturb it.
  std::optional<ResultFolder> resumed;
  if (options.resume) resumed.emplace(options.out, true);
  Run run(plan_, settings_, options.label);
  run.begin(resumed ? *resumed : ResultFolder(options.out), whole_plan_);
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
