#include "reports/compare/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/compare/evidence.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

template <class Predicate>
std::size_t rows_with(const Comparison& comparison, Predicate holds) {
  return std::ranges::count_if(comparison.rows, [&](const RowChange& row) {
    return std::ranges::any_of(row.phases, holds);
  });
}

void warn_of_rounds(const CompareOptions& options, Comparison& comparison) {
  const std::size_t bare =
      rows_with(comparison, [](const PhaseChange& each) { return each.gated && each.rounds == 0; });
  if (bare > 0) {
    comparison.warnings.push_back(fmt::format(
        "There is no interval for {}: a side holds no rounds. Only a change of {} times or more is "
        "called; results.json has the rounds that a CSV lacks.",
        counted(bare, "row"), coarse_ratio));
  }
  const std::size_t few = rows_with(comparison, [&](const PhaseChange& each) {
    const bool screened =
        each.rounds == options.screening_rounds && each.rounds >= enough_rounds / 2;
    return each.gated && each.rounds > 0 && each.rounds < enough_rounds && !screened;
  });
  if (few > 0) {
    comparison.warnings.push_back(fmt::format(
        "With fewer than {0} rounds a side in {1}, only a change of {2} times or more is called "
        "there. Run with --rounds {0} to see smaller ones.",
        enough_rounds, counted(few, "row"), coarse_ratio));
  }
  const bool none_gated = std::ranges::none_of(comparison.phases, &PhaseSummary::gated);
  if (none_gated) comparison.warnings.emplace_back("No times were compared, only statuses.");
}

void warn_of_slow_baselines(Comparison& comparison) {
  std::map<std::string, std::size_t> rows_since;
  for (const RowChange& row : comparison.rows) {
    const PhaseChange* deciding = row.deciding_phase();
    if (row.verdict != Verdict::regressed || deciding->slow_since.empty()) continue;
    ++rows_since[deciding->slow_since];
  }
  for (const auto& [run, count] : rows_since) {
    comparison.warnings.push_back(fmt::format(
        "A slowdown of {} came with the old run {}. To accept it, drop the runs before that one.",
        counted(count, "row"), run));
  }
}

/// A move of the cpu phase that the controls did not show.
void warn_of_machine(Comparison& comparison) {
  if (!comparison.machine.empty()) return;
  const auto cpu = std::ranges::find(comparison.phases, phase::cpu, &PhaseSummary::key);
  if (cpu == comparison.phases.end() || cpu->gated) return;
  const std::size_t moved = rows_with(comparison, [](const PhaseChange& each) {
    return each.key == phase::cpu &&
           (each.verdict == Verdict::regressed || each.verdict == Verdict::improved);
  });
  const double size = std::max(cpu->geometric_mean, 1 / cpu->geometric_mean);
  // The mean of a few noisy rows strays beyond the threshold by chance.
  constexpr std::size_t many_rows = 20;
  if (moved == 0 && (size <= 1 + comparison.threshold_percent / 100 || cpu->rows < many_rows))
    return;
  comparison.warnings.push_back(
      fmt::format("The cpu phase, which uses no driver, moved as well: {}x on average, and "
                  "clearly in {}. The machine changed, not only the driver.",
                  ratio_digits(cpu->geometric_mean), counted(moved, "row")));
}

}  // namespace

void add_warnings(std::span<const NamedRun> old_runs, const NamedRun& new_run,
                  const CompareOptions& options, Comparison& comparison) {
  warn_of_rounds(options, comparison);
  warn_of_slow_baselines(comparison);
  warn_of_machine(comparison);
  const auto repeat = [&](const NamedRun& run) {
    for (const std::string& warning : run.results.warnings) {
      comparison.warnings.push_back(fmt::format("{}: {}", run.name, warning));
    }
  };
  std::ranges::for_each(old_runs, repeat);
  repeat(new_run);
}

}  // namespace oclperf::reports
