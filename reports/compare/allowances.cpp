#include "reports/compare/allowances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/differences.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

using Identity = MachineChange::Identity;

Interval widened(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

bool has_kernel_times(const Results& run) {
  return std::ranges::any_of(run.rows,
                             [](const Row& row) { return row.phases.contains(phase::kernel); });
}

/// How much longer the new run's clock reads for each command, in ms.
struct ClockOffset {
  double ms = 0;
  double doubt_ms = 0;
};

/// By the time of an empty kernel in each run; else by what the H100 shows.
ClockOffset clock_offset(const Results& old, const Results& fresh) {
  const double before = old.ceilings ? old.ceilings->launch_kernel_ms : 0;
  const double after = fresh.ceilings ? fresh.ceilings->launch_kernel_ms : 0;
  if (before > 0 && after > 0) return {after - before, 0.15 * std::max(before, after)};
  return {0, old.kernel_clock == fresh.kernel_clock ? 0.0015 : 0.003};
}

/// Cards of one model differ a little, and their ceilings tell by how much.
Interval card_ratios(const Results& old, const Results& fresh) {
  Interval ratios{1, 1};
  if (!old.ceilings || !fresh.ceilings) return ratios;
  for (const auto rate : {&Ceilings::copy_gb_per_s, &Ceilings::fp32_gflops}) {
    const double ratio = *old.ceilings.*rate / *fresh.ceilings.*rate;
    if (ratio > 0.9 && ratio < 1.1) ratios = widened(ratios, {ratio, ratio});
  }
  return ratios;
}

}  // namespace

Allowances::Allowances(std::span<const NamedRun> old_runs, const Results& new_run,
                       std::span<const Pair> pairs, const CompareOptions& options)
    : old_runs_(old_runs), new_run_(new_run) {
  for (const NamedRun& run : old_runs) {
    // Who compares two devices on purpose wants their difference.
    const bool as_it_is =
        options.interleaved || !same_device(run.results.environment, new_run.environment);
    machines_[&run.results] =
        as_it_is ? MachineChange{} : machine_change(run.results, new_run, pairs, options);
  }
}

Allowance Allowances::apply(const std::string& key, Side& old) const {
  Allowance allowance;
  if (find_phase(key)->host_bound || new_run_.environment.device.type == "cpu") {
    // The cpu phase is what the machine does, and is shown as it is.
    const bool only_cpu = old.runs[0].source.row->phases.size() == 1;
    if (key != phase::cpu || only_cpu) allowance = for_host(old);
  }
  if (key != phase::kernel) return allowance;
  Interval clocks{1, 1};
  for (RunTimes& run : old.runs) clocks = widened(clocks, for_kernel(run));
  allowance.ratios = {allowance.ratios.low * clocks.low, allowance.ratios.high * clocks.high};
  return allowance;
}

Allowance Allowances::for_host(Side& old) const {
  const auto machine = [&](const RunTimes& run) -> auto& { return machines_.at(run.source.run); };
  const auto unlike = [&](const RunTimes& run) { return !machine(run).is_alike(); };
  Allowance allowance;
  if (!std::ranges::all_of(old.runs, unlike)) {
    std::erase_if(old.runs, unlike);
    std::vector<double> ratios;
    for (const RunTimes& run : old.runs) ratios.push_back(machine(run).usual);
    const double usual = stats::geometric_mean(ratios);
    allowance.ratios = widened({1, 1}, {usual, usual});
    return allowance;
  }
  allowance.host_changed = allowance.other_machine = true;
  for (const RunTimes& run : old.runs) {
    const MachineChange& change = machine(run);
    // Between H100 hosts, transfers moved by up to the square of what the processor did.
    const double size = std::pow(std::max(change.controls.high, 1 / change.controls.low), 2) *
                        (change.identity == Identity::unknown ? 2 : 1.25);
    allowance.ratios = widened(allowance.ratios, {1 / size, size});
    allowance.other_machine = allowance.other_machine && change.identity == Identity::other;
  }
  return allowance;
}

Interval Allowances::for_kernel(RunTimes& old) const {
  const Results& run = *old.source.run;
  const MachineChange& machine = machines_.at(&run);
  const bool same_clock = run.kernel_clock == new_run_.kernel_clock;
  if (same_clock && (machine.is_alike() || new_run_.environment.device.type == "cpu"))
    return {1, 1};
  const Interval card =
      machine.identity == Identity::other ? card_ratios(run, new_run_) : Interval{1, 1};
  if (same_clock && run.kernel_clock == kernel_clocks::busy) return card;

  const std::optional<DeviceWork>& work = old.source.row->device_work;
  const int commands = work ? std::max(work->launches + work->copies, 1) : 1;
  const auto [offset_ms, doubt_ms] = clock_offset(run, new_run_);
  for (double& ms : old.times.rounds) ms = std::max(ms + commands * offset_ms, ms / 4);
  const double doubt = commands * doubt_ms / stats::median(old.times.rounds);
  return {card.low * std::max(1 - doubt, 0.25), card.high * (1 + doubt)};
}

std::string Allowances::machine_signs() const {
  const auto alike = [](const auto& entry) { return entry.second.is_alike(); };
  if (std::ranges::any_of(machines_, alike)) return {};
  return join(machines_.at(&old_runs_.back().results).signs, ", ");
}

std::vector<std::string> Allowances::warnings() const {
  std::vector<std::string> unlike;
  std::vector<std::string> other_clock;
  for (const NamedRun& run : old_runs_) {
    if (!machines_.at(&run.results).is_alike()) unlike.push_back(run.name);
    if (run.results.kernel_clock != new_run_.kernel_clock && has_kernel_times(run.results) &&
        has_kernel_times(new_run_))
      other_clock.push_back(run.name);
  }
  std::vector<std::string> warnings;
  if (!unlike.empty() && unlike.size() < old_runs_.size()) {
    warnings.push_back(fmt::format(
        "The machine was another, or not as fast, in {}. Phases that depend on the host are "
        "compared with the other old runs.",
        some_of(unlike)));
  }
  if (!other_clock.empty()) {
    warnings.push_back(
        fmt::format("The new run has the {} kernel clock, and {} the other. Old kernel times were "
                    "moved by what "
                    "the clocks differ, and short ones compare less sharply. Make new baselines.",
                    new_run_.kernel_clock, some_of(other_clock)));
  }
  return warnings;
}

}  // namespace oclperf::reports
