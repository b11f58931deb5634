#include "reports/compare/statuses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

bool is_failure(const Found& found) {
  return found.row != nullptr && found.row->status >= Status::inaccurate;
}

Verdict verdict_by_status(const Pair& pair) {
  if (pair.was_ok()) return pair.failed_before ? Verdict::inconclusive : Verdict::broke;
  if (is_failure(pair.fresh) && std::ranges::none_of(pair.olds, is_failure)) return Verdict::broke;
  if (pair.olds.empty()) return Verdict::added;
  if (pair.fresh.row == nullptr) return Verdict::removed;
  return pair.is_ok() ? Verdict::fixed : Verdict::same;
}

std::string status_note(const Pair& pair) {
  const Row* fresh = pair.fresh.row;
  std::string now = "absent";
  if (fresh != nullptr) now = to_string(fresh->status);
  if (pair.failed_before && !pair.was_ok()) return "still " + now;
  if (fresh != nullptr && !fresh->message.empty()) now += ": " + failure_message(*fresh);
  if (pair.olds.empty()) return "was absent, now " + now;
  if (pair.failed_before) return "as in one of the old runs, " + now;
  return fmt::format("was {}, now {}", to_string(pair.olds[0].row->status), now);
}

/// Perf XML has one time a test, which is a `cpu` time when the run had no OpenCL.
bool has_lost_device(const Pair& pair, const RowChange& row) {
  const Phases& now = pair.fresh.row->phases;
  return row.phases.empty() && now.size() == 1 && now.contains(phase::cpu) &&
         pair.olds[0].row->phases.contains(phase::gpu);
}

}  // namespace

bool judge_by_status(const Pair& pair, const KnownList& known, RowChange& row) {
  if (pair.was_ok() && pair.is_ok()) {
    if (!has_lost_device(pair, row)) return false;
    row.verdict = Verdict::broke;
    row.notes.emplace_back("ran on the device, and now on the CPU: the new run had no OpenCL");
    return true;
  }
  row.verdict = verdict_by_status(pair);
  row.known = row.verdict == Verdict::broke && row.new_status &&
              known.covers(row.id, *row.new_status, pair.fresh.run->environment.device);
  if (!pair.olds.empty() || !pair.is_ok()) {
    row.notes.push_back((row.known ? "known: " : "") + status_note(pair));
  }
  return true;
}

}  // namespace oclperf::reports
