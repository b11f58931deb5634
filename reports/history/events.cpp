#include "reports/history/events.hpp"

#include <fmt/core.h>

namespace oclperf::reports {
namespace {

using Event = std::pair<FindingKind, std::string>;

std::string status_with_cause(const RowOutcome& row) {
  return fmt::format("{}{}{}", to_string(row.status), row.message.empty() ? "" : ": ", row.message);
}

bool has_only_cpu_time(const RowOutcome& row) {
  return row.times_ms.size() == 1 && row.ms(phase::cpu) > 0;
}

bool has_device_time(const RowOutcome& row) {
  return !row.times_ms.empty() && !has_only_cpu_time(row);
}

/// Either may be null, for a run that lacks the row.
std::optional<Event> event_between(const RowOutcome* old, const RowOutcome* now) {
  if (old == nullptr && now == nullptr) return std::nullopt;
  if (old == nullptr) {
    return Event{FindingKind::added, now->status == Status::ok ? "" : status_with_cause(*now)};
  }
  if (now == nullptr) {
    return Event{FindingKind::removed, fmt::format("was {}", to_string(old->status))};
  }
  if (has_device_time(*old) && has_only_cpu_time(*now)) {
    return Event{FindingKind::broke, "had device times, now has only a cpu time"};
  }
  if (has_only_cpu_time(*old) && has_device_time(*now)) {
    return Event{FindingKind::fixed, "had only a cpu time, now has device times"};
  }
  if (old->status == now->status) return std::nullopt;
  const std::string note =
      fmt::format("was {}, now {}", to_string(old->status), status_with_cause(*now));
  if (now->status == Status::ok) return Event{FindingKind::fixed, note};
  // A row that fails in one way and then in another has broken only once.
  if (old->status < Status::inaccurate && now->status > old->status) {
    return Event{FindingKind::broke, note};
  }
  return std::nullopt;
}

}  // namespace

RowEvents events_of(const Timeline& timeline, std::size_t position) {
  RowEvents events;
  const RowOutcome* old = nullptr;
  std::optional<std::size_t> previous;
  for (std::size_t run = 0; run < timeline.runs().size(); ++run) {
    const RowOutcome* now = timeline.runs()[run].row(position);
    if (now == nullptr && !timeline.runs()[run].is_whole()) continue;
    if (const auto event = previous ? event_between(old, now) : std::nullopt) {
      events.findings.push_back(
          {event->first, timeline.ids()[position], run, *previous, {}, 0, 0, event->second});
    }
    old = now;
    previous = run;
  }
  if (old != nullptr) events.status = old->status;
  return events;
}

}  // namespace oclperf::reports
