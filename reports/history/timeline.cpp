#include "reports/history/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "harness/results/phases.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

RowOutcome outcome_of(const Row& row) {
  RowOutcome outcome;
  outcome.status = row.status;
  if (row.status != Status::ok) {
    outcome.message = one_line(failure_message(row));
    return outcome;
  }
  for (const PhaseInfo& info : phase_table()) {
    const double ms = row.median_ms(info.key).value_or(0);
    if (ms >= 1e-9 && ms <= 1e12) outcome.times_ms.emplace_back(info.key, ms);
  }
  if (!row.fingerprint.empty()) outcome.inputs = hash_text(row.fingerprint);
  if (row.device_work) {
    for (const auto& [kernel, source] : row.device_work->programs) {
      outcome.programs = hash_text(kernel + source, outcome.programs);
    }
  }
  return outcome;
}

/// For runs of one date. A CSV keeps six digits, and some formats leave out rows or phases.
bool is_same_run(const DatedRun& a, const DatedRun& b) {
  if (a.head.results.label != b.head.results.label) return false;
  bool overlap = false;
  for (const auto& [position, row] : a.rows) {
    const RowOutcome* other = b.row(position);
    if (other == nullptr) continue;
    overlap = true;
    if (other->status != row.status) return false;
    for (const auto& [key, ms] : row.times_ms) {
      if (other->ms(key) > 0 && std::abs(other->ms(key) / ms - 1) > 1e-5) return false;
    }
  }
  return overlap;
}

}  // namespace

double RowOutcome::ms(std::string_view key) const {
  const auto found = std::ranges::find(times_ms, key, [](const auto& each) { return each.first; });
  return found == times_ms.end() ? 0 : found->second;
}

const RowOutcome* DatedRun::row(std::size_t position) const {
  const auto found = rows.find(position);
  return found == rows.end() ? nullptr : &found->second;
}

bool DatedRun::is_whole() const {
  return head.results.complete && head.results.settings.shard.empty();
}

void Timeline::add(NamedRun run) {
  DatedRun dated;
  dated.date = date_of(run);
  for (const Row& row : std::exchange(run.results.rows, {})) {
    const auto [position, is_new] = positions_.try_emplace(lower(row.id), ids_.size());
    if (is_new) ids_.push_back(row.id);
    dated.rows[position->second] = outcome_of(row);
  }
  dated.head = std::move(run);

  for (DatedRun& other : runs_) {
    if (other.date.seconds != dated.date.seconds || !is_same_run(dated, other)) continue;
    const auto detail = [](const DatedRun& each) {
      return std::pair(each.head.results.imported_from.empty(), each.rows.size());
    };
    if (detail(dated) > detail(other)) other = std::move(dated);
    return;
  }
  const auto order = [](const DatedRun& each) {
    return std::tie(each.date.seconds, each.head.results.label, each.head.name);
  };
  const auto place = std::ranges::upper_bound(runs_, order(dated), {}, order);
  runs_.insert(place, std::move(dated));
}

}  // namespace oclperf::reports
