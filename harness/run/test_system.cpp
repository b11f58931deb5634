#include "harness/run/test_system.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <set>

#include "harness/case/assets.hpp"
#include "harness/device/selection.hpp"
#include "harness/run/discovery.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/run/rounds.hpp"

namespace oclperf {

ExitCode FinishedRun::exit_code() const {
  if (stopped) return stopped->code();
  const auto is_finding = [&](const Row& row) { return row.is_finding(results.settings.strict); };
  return std::ranges::any_of(results.rows, is_finding) ? ExitCode::findings : ExitCode::clean;
}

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
  if (!settings_.image.empty()) load_picture(settings_.image);
  const KnownList known = KnownList::read(settings_.known);
  ResultFolder::require_unused(options.out);

  const InterruptGuard guard;
  Discovery found = discover_devices(settings_.target.driver, settings_.timeout_s);
  Supervisor supervisor(settings_, found.devices[select_device(found.devices, settings_.target)]);

  Results results;
  results.label = options.label;
  results.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  results.settings = settings_;
  results.warnings = std::move(found.warnings);
  results.environment = supervisor.inspect(results.warnings);
  for (const PlannedWorkload& planned : plan_) {
    results.rows.insert(results.rows.end(), planned.rows.begin(), planned.rows.end());
  }

  const ResultFolder folder(options.out);
  std::optional<Failure> stopped;
  try {
    run_rounds(plan_, known, supervisor, folder, options.progress, results);
    results.complete = true;
  } catch (const Failure& failure) {
    stopped = failure;
  }
  std::erase_if(results.rows, [](const Row& row) { return row.rounds_run == 0; });
  write_file(folder.json(), format_results(results));
  return {std::move(results), folder, stopped};
}

}  // namespace oclperf
