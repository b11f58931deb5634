// Runs a program with the tracer in it, and otherwise as a shell would.
#pragma once

#include <csignal>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace oclperf::trace {

struct Ending {
  int exit_code = 0;  ///< as a shell gives it
  int signal = 0;
};

class TracedProcess {
 public:
  /// Throws UsageError if the command cannot be started.
  TracedProcess(std::vector<std::string> command, const std::filesystem::path& ring_folder,
                bool preload);
  TracedProcess(const TracedProcess&) = delete;
  TracedProcess& operator=(const TracedProcess&) = delete;
  ~TracedProcess();

  /// Waits up to 10 ms for its end, and passes on the signals that were sent to this process.
  std::optional<Ending> wait_a_moment();

 private:
  std::map<int, struct sigaction> actions_before_;
  pid_t pid_ = -1;
};

}  // namespace oclperf::trace
