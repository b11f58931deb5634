#include "harness/run/rounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "harness/results/journal.hpp"
#include "harness/run/progress.hpp"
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

void run_rounds(const Plan& plan, const KnownList& known, Supervisor& supervisor,
                const ResultFolder& folder, std::FILE* progress_stream, Results& results) {
  const Settings& settings = results.settings;
  Journal journal(folder.journal(), results);
  Progress progress(progress_stream, results.rows.size(), settings.rounds);
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results.rows) rows[row.id] = &row;

  for (int round = 1; round <= settings.rounds; ++round) {
    progress.start_round(round);
    const std::uint64_t seed = hash_bytes(&round, sizeof round, settings.seed);
    for (const PlannedWorkload* planned :
         shuffled(plan, seed, [](const PlannedWorkload& each) { return each.workload.id(); })) {
      std::optional<Phase> cpu;
      for (const Row* next :
           shuffled(planned->rows, seed, [](const Row& each) { return each.id; })) {
        Row& row = *rows.at(next->id);
        if (!runs_again(row)) {
          progress.pass_row();
          continue;
        }
        progress.start_row(row.id);
        Row outcome = supervisor.run_row(planned->workload, row, [&] { progress.redraw(); });
        share_cpu_phase(cpu, outcome);
        mark_if_known(*planned, known, results.environment.device, outcome);
        row.add_round(outcome);
        journal.add(round, outcome);
        if (!supervisor.last_output().empty()) {
          SyncedFile(folder.driver_log())
              .append(
                  fmt::format("== {}, round {}\n{}\n", row.id, round, supervisor.last_output()));
        }
        progress.finish_row(runs_again(row));
      }
    }
    supervisor.retire_worker();
  }
  journal.finish();
}

}  // namespace oclperf
