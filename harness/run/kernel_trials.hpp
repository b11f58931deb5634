// What a user's kernel meets beyond its own row: every pattern, an odd size, and after a failure
// the smallest size that shows it. Each trial is a request of its own, so it may crash or hang.
#pragma once

#include <filesystem>

#include "harness/case/registry.hpp"
#include "harness/run/supervisor.hpp"

namespace oclperf {

class KernelTrials {
 public:
  /// Wrong results are written to `failures/` within `result_folder`.
  KernelTrials(Supervisor& supervisor, const std::filesystem::path& result_folder)
      : supervisor_(supervisor), result_folder_(std::filesystem::absolute(result_folder)) {}

  /// Changes the `outcome` of a round of `row` by what the trials find. No trial runs twice.
  void judge(const Workload& workload, const Row& row, Row& outcome, std::function<void()> waiting);

 private:
  struct Failed {
    Workload workload;
    Row outcome;
  };

  const Row& tried(const Workload& workload, bool thorough);
  [[nodiscard]] Row variant(const Workload& workload) const;
  std::optional<Failed> try_patterns(const Workload& workload, Row& outcome);
  void try_odd_size(const Workload& workload, Row& outcome);
  const std::string& show(const Failed& failed);

  Supervisor& supervisor_;
  std::filesystem::path result_folder_;
  Row row_;  ///< the one being judged
  std::function<void()> waiting_;
  std::map<std::string, Row> outcomes_;
  std::map<std::string, std::string> shown_;  ///< where the pictures of a failure are, in words
};

}  // namespace oclperf
