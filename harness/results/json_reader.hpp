// Reads the JSON form of the result model straight into it: a file of ten thousand rows has twenty
// million numbers, and a tree of them would take gigabytes. Each function throws UsageError.
#pragma once

#include <string>

#include "harness/results/results.hpp"

namespace oclperf {

/// For Row, Settings, DeviceInfo, Environment, Ceilings, Results and JournalEntry.
template <class T>
void read_json(std::string text, T& value);

/// For Results and TuningFile. `text` must name `format`, in that version or an older one.
template <class T>
T read_stored(std::string text, std::string_view format, int version,
              Samples samples = Samples::keep);

/// A line of the journal after its first.
struct JournalEntry {
  int round = 0;
  std::optional<Row> row;
  std::string warning;
  bool complete = false;
  Controls controls = {};
};

}  // namespace oclperf
