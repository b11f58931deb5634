#include "harness/trace/timeline.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"

namespace oclperf::trace {

Timeline::Timeline(std::filesystem::path path) : path_(std::move(path)), file_(path_) {
  if (!(file_ << R"({"displayTimeUnit": "ms", "traceEvents": [)"))
    throw OutputError("cannot write to " + path_.string());
}

void Timeline::write(const Json& entry) {
  file_ << std::exchange(separator_, ",") << '\n' << dump(entry);
}

void Timeline::add(int process, const Event& event, const std::string& text, const CallSite& site) {
  if (++events_ > max_timeline_events) return;
  const bool on_device = event.kind == EventKind::executed;
  std::size_t track = event.thread;
  if (on_device) {
    constexpr std::size_t beyond_thread_ids = 1U << 22;
    const auto [found, is_new] =
        queue_tracks_.try_emplace({process, event.handle}, queue_tracks_.size() + 1);
    track = beyond_thread_ids + found->second;
    if (is_new) {
      write({{"ph", "M"},
             {"name", "thread_name"},
             {"pid", process},
             {"tid", track},
             {"args", {{"name", fmt::format("device queue {}", found->second)}}}});
    }
  }
  const std::string name = event.kind == EventKind::failed_build ? "failed build"
                           : event.kind == EventKind::launch     ? "launch " + text
                                                                 : text;
  Json arguments{{"function", site.function}, {"at", site.place()}};
  if (!on_device && event.bytes > 0) arguments["bytes"] = event.bytes;
  write({{"ph", "X"},
         {"name", name},
         {"cat", on_device ? "device" : "host"},
         {"pid", process},
         {"tid", track},
         {"ts", static_cast<double>(event.start_ns - start_ns_) / 1e3},
         {"dur", static_cast<double>(event.duration_ns) / 1e3},
         {"args", std::move(arguments)}});
}

std::size_t Timeline::finish() {
  if (!(file_ << "\n]}\n" << std::flush)) throw OutputError("cannot write to " + path_.string());
  return events_ - std::min(events_, max_timeline_events);
}

}  // namespace oclperf::trace
