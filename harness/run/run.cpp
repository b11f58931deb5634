#include "harness/run/run.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cerrno>
#include <unordered_map>

#include "harness/case/assets.hpp"
#include "harness/device/selection.hpp"
#include "harness/manifest/source.hpp"
#include "harness/results/facts.hpp"
#include "harness/run/cautions.hpp"
#include "harness/run/discovery.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Sorted by a seeded hash of the id: unlike std::shuffle, it is the same everywhere, and the order
/// of two items does not depend on what else is selected.
template <class Item, class Id>
std::vector<const Item*> shuffled(const std::vector<Item>& items, std::uint64_t seed, Id id) {
  std::vector<std::pair<std::uint64_t, const Item*>> keyed;
  keyed.reserve(items.size());
  for (const Item& item : items) keyed.emplace_back(hash_text(id(item), seed), &item);
  std::ranges::sort(keyed);
  std::vector<const Item*> order;
  order.reserve(items.size());
  for (const auto& entry : keyed) order.push_back(entry.second);
  return order;
}

/// What cannot run, or ran on the CPU, will do so again; and a hang is too expensive to repeat.
bool runs_again(const Row& row) {
  return row.rounds_run == 0 || (row.status != Status::skipped && row.status != Status::fallback &&
                                 row.status != Status::timeout);
}

/// A workload has one `cpu` time a round, even if its impls ran in several workers.
void share_cpu_phase(std::optional<Phase>& shared, Row& outcome) {
  const auto own = outcome.phases.find(phase::cpu);
  if (own == outcome.phases.end()) return;
  if (!shared) shared = own->second;
  own->second = *shared;
}

/// The `cpu` time that a row took in this round before the run was stopped.
std::optional<Phase> cpu_phase_of(const Row& row, int round) {
  const auto times = row.phases.find(phase::cpu);
  if (times == row.phases.end() || std::ssize(times->second.rounds) != round) return std::nullopt;
  Phase last;
  last.add(times->second.rounds.back());
  return last;
}

void mark_if_known(const PlannedWorkload& planned, const KnownList& listed, const Results& run,
                   Row& outcome) {
  const DeviceInfo& device = run.environment.device;
  const bool usual =
      planned.workload.pattern() == InputPattern::usual && run.settings.image.empty();
  outcome.known = listed.covers(outcome.id, outcome.status, device);
  if (!outcome.id.ends_with("/opencv")) return;
  for (const Defect& defect : planned.defects) {
    if ((usual && defect.needs_other_inputs) ||
        !defect.explains(outcome.status, outcome.message, device))
      continue;
    if (defect.largest_error &&
        !(outcome.accuracy && outcome.accuracy->error <= *defect.largest_error))
      continue;
    outcome.known = true;
    outcome.message += defect.citation();
    return;
  }
}

}  // namespace

ExitCode FinishedRun::exit_code() const {
  if (stopped) return stopped->code();
  return results.has_findings() ? ExitCode::findings : ExitCode::clean;
}

Run::Run(const Plan& plan, const Settings& settings, const std::string& label,
         const WorkerSetup& setup)
    : plan_(plan), known_(KnownList::read(settings.known)) {
  if (!settings.image.empty()) load_picture(settings.image);
  std::optional<TuningFile> tuning;
  if (!settings.tuned.empty()) tuning = TuningFile::read(settings.tuned);
  Discovery found = discover_devices(settings.target.driver, settings.timeout_s, setup);
  supervisor_.emplace(settings, found.devices[select_device(found.devices, settings.target)],
                      setup);

  results_.label = label;
  results_.program = setup.program.empty() ? program_invocation_name : setup.program;
  results_.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  results_.settings = settings;
  results_.warnings = std::move(found.warnings);
  supervisor_->inspect(results_);
  results_.environment.oclperf.kernels_hash = hash_of_kernels(settings.kernels);
  results_.rows = rows_of(plan_);
  for (Row& row : results_.rows) {
    if (results_.ceilings && row.limit) results_.ceilings->bound(*row.limit);
  }
  if (tuning && tuning->apply(results_.environment.device, results_.rows) == 0) {
    results_.warnings.push_back(settings.tuned + " holds none of these rows, so none is tuned");
  }
  std::ranges::copy(setup_warnings(results_, cgroup_cores()),
                    std::back_inserter(results_.warnings));
}

void Run::begin(ResultFolder folder, std::string whole_plan) {
  results_.whole_plan = std::move(whole_plan);
  folder_ = std::move(folder);
  trials_.emplace(supervisor_.value(), folder_->path());
  if (Replay earlier = folder_->replay(); earlier.whole_bytes > 0) {
    resume_from(std::move(earlier));
  } else {
    journal_.emplace(folder_->journal(), results_);
  }
}

void Run::resume_from(Replay earlier) {
  if (results_.settings.kernel_clock.empty()) {
    supervisor_->use_kernel_clock(results_.kernel_clock = earlier.results.kernel_clock);
  }
  auto [fatal, notable] = run_differences(earlier.results, results_);
  if (!std::ranges::equal(earlier.results.rows, results_.rows, {}, &Row::id, &Row::id)) {
    fatal.push_back(fmt::format("its selection ({} rows, not those {})", results_.rows.size(),
                                earlier.results.rows.size()));
  } else if (!std::ranges::equal(earlier.results.rows, results_.rows, {}, &Row::tuning,
                                 &Row::tuning)) {
    fatal.emplace_back("the values of its tuning file");
  }
  if (!fatal.empty()) {
    throw UsageError(fmt::format("cannot resume {}: this run differs in {}",
                                 folder_.value().path().string(), join(fatal, ", ")));
  }
  journal_.emplace(folder_.value().journal(), earlier.whole_bytes);
  const auto machine = [](const Results& run) {
    return run.environment.os.host_id + run.environment.device.card_id;
  };
  if (!machine(earlier.results).empty() && machine(earlier.results) != machine(results_))
    notable.emplace_back("host or card");
  const bool strict = results_.settings.strict;
  results_ = std::move(earlier.results);
  results_.settings.strict = strict;
  if (!notable.empty() && !results_.complete)
    warn({"the run was resumed with another " + join(notable, ", ")});
}

void Run::warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    if (std::ranges::count(results_.warnings, warning) > 0) continue;
    results_.warnings.push_back(warning);
    journal_.value().warn(warning);
  }
}

void Run::round(int number, Progress& progress, const std::function<bool(const Row&)>& wanted) {
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results_.rows) rows[row.id] = &row;
  const Load before = Load::so_far();
  const std::uint64_t seed = hash_bytes(&number, sizeof number, results_.settings.seed);
  for (const PlannedWorkload* planned :
       shuffled(plan_, seed, [](const PlannedWorkload& each) { return each.workload.id(); })) {
    std::optional<Phase> cpu;
    for (const Row* next : shuffled(planned->rows, seed, [](const Row& each) { return each.id; })) {
      Row& row = *rows.at(next->id);
      if (wanted && !wanted(row)) continue;
      if (row.rounds_run >= number || !runs_again(row)) {
        if (!cpu) cpu = cpu_phase_of(row, number);
        progress.pass_row();
        continue;
      }
      progress.start_row(row.id);
      if (!results_.settings.verify) controls_.sample();
      Row outcome = supervisor_->run_row(row, [&] { progress.redraw(); });
      if (std::ranges::count(planned->manifest_impls, row.impl) > 0)
        trials_.value().judge(planned->workload, row, outcome, [&] { progress.redraw(); });
      share_cpu_phase(cpu, outcome);
      mark_if_known(*planned, known_, results_, outcome);
      record(number, row, outcome);
      progress.finish_row(runs_again(row));
    }
  }
  supervisor_->retire_worker();
  warn(supervisor_->take_warnings());
  Load stretch;
  stretch.add_stretch(before, Load::so_far());
  load_.add_stretch({}, stretch);
  if (const Controls controls = controls_.take_round(stretch); !controls.empty()) {
    journal_.value().add(controls);
    append(results_.controls, controls);
  }
}

void Run::record(int number, Row& row, const Row& outcome) {
  if (!row.fingerprint.empty() && !outcome.fingerprint.empty() &&
      row.fingerprint != outcome.fingerprint) {
    warn({row.id + " had other inputs in a later round: did a picture or the program change?"});
  }
  if (row.device_work && outcome.device_work && row.status == Status::ok &&
      outcome.status == Status::ok && row.device_work->programs != outcome.device_work->programs) {
    warn({row.id + " ran other kernels in a later round: was its source edited?"});
  }
  // A defect that is on record is told on its row alone.
  if (!outcome.warning.empty() && outcome.warning.find("(docs/findings.md: ") == std::string::npos)
    warn({fmt::format("{}/{}: {}", row.case_name, row.impl, outcome.warning)});
  journal_.value().add(number, outcome);
  row.add_round(outcome);
  warn(supervisor_->take_warnings());
  if (supervisor_->last_output().empty()) return;
  SyncedFile(folder_.value().driver_log())
      .append(fmt::format("== {}, round {}\n{}\n", row.id, number, supervisor_->last_output()));
}

FinishedRun Run::finish(std::optional<Failure> stopped) && {
  trials_.reset();
  supervisor_.reset();
  if (!stopped && !results_.complete) {
    if (!results_.settings.verify) warn(load_warnings(load_));
    warn(timing_warnings(results_));
    journal_.value().finish();
  }
  if (stopped) {
    stopped =
        Failure(stopped->code(),
                fmt::format("{}. What was measured is in {}; add --resume --out {} to finish it",
                            stopped->what(), folder_.value().journal().string(),
                            shell_word(folder_->path().string())));
  }
  results_.complete = results_.complete || !stopped;
  std::erase_if(results_.rows, [](const Row& row) { return row.rounds_run == 0; });
  try {
    write_file(folder_.value().json(), format_results(results_));
  } catch (const OutputError&) {
    if (stopped && stopped->code() == ExitCode::environment) throw Failure(*stopped);  // the cause
    throw;
  }
  return {std::move(results_), *folder_, std::move(stopped)};
}

}  // namespace oclperf
