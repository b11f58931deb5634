// Writes events, as they come, in Chrome's trace format, which Perfetto opens.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>

#include "harness/results/program_trace.hpp"
#include "harness/trace/ring.hpp"

namespace oclperf::trace {

inline constexpr std::size_t max_timeline_events = 200000;

class Timeline {
 public:
  /// Throws OutputError.
  explicit Timeline(std::filesystem::path path);

  void add(int process, const Event& event, const std::string& text, const CallSite& site);

  /// Ends the file, and returns how many events were beyond the cap. Throws OutputError.
  std::size_t finish();

 private:
  void write(const Json& entry);

  std::filesystem::path path_;
  std::ofstream file_;
  std::int64_t start_ns_ = now_ns();
  std::size_t events_ = 0;
  const char* separator_ = "";
  std::map<std::pair<int, std::uint64_t>, std::size_t> queue_tracks_;
};

}  // namespace oclperf::trace
