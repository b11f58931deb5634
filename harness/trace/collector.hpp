// Empties the rings of a traced program's processes.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/trace/ring.hpp"

namespace oclperf::trace {

class Collector {
 public:
  /// A ring's number tells it from all others; after `exec` one process id has two.
  struct Source {
    int number;
    int process_id;
  };
  using TakeEvent = std::function<void(Source, const Event&, const std::string& text)>;
  using TakeEnd = std::function<void(Source)>;

  /// Makes a temporary folder for the rings. Throws OutputError.
  Collector(TakeEvent take_event, TakeEnd take_end);
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;
  ~Collector();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Hands over what was written since the last call.
  void poll();

  /// The same for the last time. Returns how many traced processes still run.
  std::size_t finish();

  /// Whether any process loaded the tracer.
  [[nodiscard]] bool saw_a_process() const { return rings_opened_ > 0; }

  /// Whether one had no room for its ring.
  [[nodiscard]] bool missed_a_process() const { return !std::filesystem::is_empty(folder_); }

 private:
  void open_new_rings();
  void drain(Source source, Ring& ring);

  TakeEvent take_event_;
  TakeEnd take_end_;
  std::filesystem::path folder_;
  std::vector<std::pair<Source, std::shared_ptr<Ring>>> rings_;
  int rings_opened_ = 0;
};

}  // namespace oclperf::trace
