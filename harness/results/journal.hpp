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

  /// Records what one row did in one round (counted from 1).
  void add(int round, const Row& outcome);

  /// Records that nothing is left to run.
  void finish();

 private:
  SyncedFile file_;
};

/// Whether `text` begins as a journal does.
bool is_journal(std::string_view text);

/// The results that a journal holds. A torn last line is ignored, and rows that never ran are left
/// out. Throws UsageError for any other damage.
Results replay_journal(std::string_view text);

}  // namespace oclperf
