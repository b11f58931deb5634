#include "harness/run/run.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <unordered_map>

#include "harness/case/assets.hpp"
#include "harness/device/selection.hpp"
#include "harness/run/discovery.hpp"
#include "harness/support/hash.hpp"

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

/// What cannot run, or ran on the CPU, will do so again; and a hang is too dear to repeat.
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

void mark_if_known(const PlannedWorkload& planned, const KnownList& listed,
                   const DeviceInfo& device, Row& outcome) {
  outcome.known = listed.covers(outcome.id, outcome.status, device);
  if (!outcome.id.ends_with("/opencv")) return;
  for (const Defect& defect : planned.defects) {
    if (!defect.covers(outcome.status, device)) continue;
    outcome.known = true;
    outcome.message += fmt::format(" (docs/findings.md: {})", defect.title);
    return;
  }
}

}  // namespace

ExitCode FinishedRun::exit_code() const {
  if (stopped) return stopped->code();
  const auto is_finding = [&](const Row& row) { return row.is_finding(results.settings.strict); };
  return std::ranges::any_of(results.rows, is_finding) ? ExitCode::findings : ExitCode::clean;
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
  results_.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  results_.settings = settings;
  results_.warnings = std::move(found.warnings);
  supervisor_->inspect(results_);
  results_.rows = rows_of(plan_);
  for (Row& row : results_.rows) {
    if (results_.ceilings && row.limit) results_.ceilings->bound(*row.limit);
  }
  if (tuning && tuning->apply(results_.environment.device, results_.rows) == 0) {
    results_.warnings.push_back(settings.tuned + " holds none of these rows, so none is tuned");
  }
}

void Run::begin(ResultFolder folder) {
  journal_.emplace(folder.journal(), results_);
  folder_ = std::move(folder);
}

void Run::round(int number, Progress& progress, const std::function<bool(const Row&)>& wanted) {
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results_.rows) rows[row.id] = &row;
  const std::uint64_t seed = hash_bytes(&number, sizeof number, results_.settings.seed);
  for (const PlannedWorkload* planned :
       shuffled(plan_, seed, [](const PlannedWorkload& each) { return each.workload.id(); })) {
    std::optional<Phase> cpu;
    for (const Row* next : shuffled(planned->rows, seed, [](const Row& each) { return each.id; })) {
      Row& row = *rows.at(next->id);
      if (wanted && !wanted(row)) continue;
      if (!runs_again(row)) {
        progress.pass_row();
        continue;
      }
      progress.start_row(row.id);
      Row outcome = supervisor_->run_row(row, [&] { progress.redraw(); });
      share_cpu_phase(cpu, outcome);
      mark_if_known(*planned, known_, results_.environment.device, outcome);
      record(number, row, outcome);
      progress.finish_row(runs_again(row));
    }
  }
  supervisor_->retire_worker();
}

void Run::record(int number, Row& row, const Row& outcome) {
  row.add_round(outcome);
  journal_.value().add(number, outcome);
  if (supervisor_->last_output().empty()) return;
  SyncedFile(folder_.value().driver_log())
      .append(fmt::format("== {}, round {}\n{}\n", row.id, number, supervisor_->last_output()));
}

FinishedRun Run::finish(std::optional<Failure> stopped) && {
  supervisor_.reset();
  if (!stopped) journal_.value().finish();
  results_.complete = !stopped;
  std::erase_if(results_.rows, [](const Row& row) { return row.rounds_run == 0; });
  write_file(folder_.value().json(), format_results(results_));
  return {std::move(results_), *folder_, std::move(stopped)};
}

}  // namespace oclperf
