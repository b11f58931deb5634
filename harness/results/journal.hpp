// The journal: a run's plan and then each outcome as it arrives, one JSON line each.
#pragma once

#include <filesystem>
#include <string_view>

#include "harness/results/results.hpp"
#include "harness/support/files.hpp"

namespace oclperf {

class Journal {
 public:
  /// Starts the file with `plan`: the results to be, with every row still unmeasured.
  Journal(const std::filesystem::path& path, const Results& plan);

  /// Goes on with a file that holds a plan, after cutting off what is beyond `whole_bytes`.
  Journal(const std::filesystem::path& path, std::size_t whole_bytes);

  /// Records what one row did in one round (counted from 1).
  void add(int round, const Row& outcome);

  /// Records the controls of one round.
  void add(const Controls& controls);

  void warn(const std::string& warning);

  /// Records that nothing is left to run.
  void finish();

 private:
  SyncedFile file_;
};

/// Whether `text` begins as a journal does.
bool is_journal(std::string_view text);

struct Replay {
  Results results;              ///< with every row of the plan
  std::size_t whole_bytes = 0;  ///< up to the torn last line; 0 if that was the plan
};

/// What a journal holds. A torn last line is ignored. Throws UsageError for any other damage.
Replay read_journal(std::string_view text);

/// The same, without the rows that never ran.
Results replay_journal(std::string_view text);

}  // namespace oclperf
