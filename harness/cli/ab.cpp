// `oclperf ab`: two drivers, environments or builds in turns, and their comparison.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "harness/case/assets.hpp"
#include "harness/cli/ab_rounds.hpp"
#include "harness/cli/gate.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/run/test_system.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/differences.hpp"
#include "reports/compare/formats.hpp"

namespace oclperf::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array side_names{"old", "new"};

WorkerSetup setup_of(const SideFlags& side, const std::string& name) {
  WorkerSetup setup{side.program, {}};
  std::error_code missing;
  if (!side.program.empty() &&
      (!fs::is_regular_file(side.program, missing) || access(side.program.c_str(), X_OK) != 0)) {
    throw UsageError(fmt::format("--{}-exe {} is no program", name, side.program));
  }
  for (const std::string& setting : side.variables) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw UsageError(fmt::format("bad --{}-env '{}': write NAME=VALUE", name, setting));
    }
    setup.variables[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  return setup;
}

Run open_side(const TestSystem& system, const Flags& flags, const SideFlags& side,
              const std::string& name) {
  const WorkerSetup setup = setup_of(side, name);
  Settings settings = system.settings();
  for (const char* variable : {"OCL_ICD_FILENAMES", "OCL_ICD_VENDORS"}) {
    if (setup.variables.contains(variable)) settings.target.driver = setup.variables.at(variable);
  }
  if (!side.driver.empty()) settings.target.driver = side.driver;
  settings.workdir = sample_folder(settings.workdir);  // not each build's own
  return {system.plan(), settings, trim(flags.label + " " + name), setup};
}

reports::Comparison compare_sides(Results old_results, Results new_results, const fs::path& out,
                                  const reports::CompareOptions& options) {
  old_results.complete = new_results.complete = true;
  const reports::NamedRun old_run{out / side_names[0], std::move(old_results)};
  return reports::compare({&old_run, 1}, {out / side_names[1], std::move(new_results)}, options);
}

void require_one_device(const std::array<Run, 2>& sides) {
  const auto& [a, b] = std::tie(sides[0].results().environment, sides[1].results().environment);
  if (reports::same_device(a, b)) return;
  throw UsageError(
      fmt::format("the devices differ: {} and {}; --allow-mismatch compares them all the same",
                  a.device.name, b.device.name));
}

}  // namespace

ExitCode ab_command(const Registry& registry, const Flags& flags) {
  const TestSystem system(registry, flags.settings,
                          flags.resume ? flags.out + "/" + side_names[0] : "");
  Gate gate(flags);
  gate.options = options_for_ab(gate.options, system.settings().rounds);
  if (!flags.settings.cold_compile && std::ranges::count(gate.options.phases, phase::warmup) > 0) {
    throw UsageError("--phase warmup needs --cold-compile");
  }
  ResultFolder::require_usable(flags.out, flags.resume);

  const InterruptGuard guard;
  std::array sides{open_side(system, flags, flags.old_side, side_names[0]),
                   open_side(system, flags, flags.new_side, side_names[1])};
  if (!flags.allow_mismatch) require_one_device(sides);
  const fs::path out = flags.out.empty() ? ResultFolder::fresh_path() : fs::path(flags.out);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    sides.at(i).begin(ResultFolder(out / side_names.at(i), flags.resume), system.whole_plan());
  }

  std::optional<Failure> stopped;
  try {
    run_ab_rounds(sides, system.settings().rounds, flags, gate.options);
  } catch (const Failure& failure) {
    stopped = failure;
  }
  std::array runs{std::move(sides[0]).finish(stopped), std::move(sides[1]).finish(stopped)};
  for (const FinishedRun& run : runs) write_reports(run.folder.path(), run.results, flags);
  if (stopped) throw Failure(*stopped);

  const reports::Comparison comparison =
      compare_sides(std::move(runs[0].results), std::move(runs[1].results), out, gate.options);
  write_file(out / "compare.json", reports::format_json(comparison));
  write_file(out / "compare.html", reports::format_html(comparison));
  const ExitCode code = gate.publish(comparison);
  fmt::print(stderr, "Results: {}\n", out.string());
  const bool strictly_failed =
      flags.settings.strict && std::ranges::any_of(comparison.rows, [](const auto& row) {
        return row.new_status != Status::ok;
      });
  if (strictly_failed) return ExitCode::findings;
  if (!flags.bisect) return code;
  const ExitCode answer = bisect_answer(comparison);
  fmt::print(stderr, "Bisect: {}\n",
             answer == ExitCode::clean      ? "good"
             : answer == ExitCode::findings ? "bad"
                                            : "cannot tell");
  return answer;
}

}  // namespace oclperf::cli
