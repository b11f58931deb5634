// Everything that one run found, and its file, results.json.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/results/ceilings.hpp"
#include "harness/results/environment.hpp"
#include "harness/results/row.hpp"
#include "harness/results/settings.hpp"

namespace oclperf {

/// How slow the host was at work that no driver touches: a name, and a value for each round.
using Controls = std::map<std::string, std::vector<double>>;

void append(Controls& controls, const Controls& more);

struct Results {
  bool complete = false;
  std::string label;
  std::string date;           ///< of the start, ISO 8601 in UTC
  std::string imported_from;  ///< a format that holds no rounds and no settings; else empty
  Environment environment;
  std::optional<Ceilings> ceilings;
  Settings settings;
  std::string whole_plan;  ///< in a shard: a hash of the ids of all shards' rows
  std::vector<std::string> warnings;
  std::vector<Row> rows;
  std::string kernel_clock = kernel_clocks::idle;  ///< that timed the `kernel` phase
  Controls controls = {};
  std::string program = {};  ///< as it was called; empty if the file does not say

  /// Whether a row makes the run exit with 1.
  [[nodiscard]] bool has_findings() const;
  bool operator==(const Results&) const = default;
};

/// The text of results.json: an indented header, then one line a row.
std::string format_results(const Results& results);

/// Whether a reader keeps each round's `samples_ms`, which are most of a file.
enum class Samples { keep, drop };

/// The reverse. Throws UsageError for a torn file, another kind of file or a newer version.
Results parse_results(std::string text, Samples samples = Samples::keep);

}  // namespace oclperf
