// Runs in the order of their dates, each reduced to what a history needs.
#pragma once

#include <unordered_map>

#include "reports/run_date.hpp"

namespace oclperf::reports {

/// One row in one run.
struct RowOutcome {
  Status status = Status::ok;
  std::string message;
  std::vector<std::pair<std::string_view, double>> times_ms;  ///< by phase; none unless `ok`
  std::uint64_t inputs = 0;    ///< a hash of the inputs; 0 if the file does not say
  std::uint64_t programs = 0;  ///< the same for the kernels' names and sources

  /// 0 if the phase was not timed.
  [[nodiscard]] double ms(std::string_view key) const;
};

struct DatedRun {
  NamedRun head;  ///< without its rows
  RunDate date;
  std::map<std::size_t, RowOutcome> rows;  ///< by position in Timeline::ids

  /// Null if the run lacks that row.
  [[nodiscard]] const RowOutcome* row(std::size_t position) const;
  /// Whether a row that it lacks is gone, and not in another shard or still to come.
  [[nodiscard]] bool is_whole() const;
};

class Timeline {
 public:
  /// A run that is here already, even in another format, counts once. Throws UsageError if it has
  /// no usable date.
  void add(NamedRun run);

  /// The oldest first; those of one date by label and name.
  [[nodiscard]] const std::vector<DatedRun>& runs() const { return runs_; }
  /// Of every row of any run.
  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

 private:
  std::vector<DatedRun> runs_;
  std::vector<std::string> ids_;
  std::unordered_map<std::string, std::size_t> positions_;  ///< by id in lower case
};

}  // namespace oclperf::reports
