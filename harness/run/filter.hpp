// -f and --exclude: which row ids are wanted.
#pragma once

#include <string>
#include <vector>

#include "harness/case/registry.hpp"
#include "harness/results/settings.hpp"
#include "harness/support/pattern.hpp"

namespace oclperf {

/// A pattern is a case-insensitive regular expression, searched for in the id; one that is exactly
/// a case's name stands for that case alone.
class RowFilter {
 public:
  /// Throws UsageError for a bad pattern.
  RowFilter(const Registry& registry, const Selection& selection);

  [[nodiscard]] bool accepts(const std::string& row_id) const;

  /// Warns of each pattern that matched none of the ids given to `accepts`.
  void warn_of_idle_patterns() const;

 private:
  struct Entry {
    std::string text;
    Pattern matches;
    mutable bool used = false;
  };
  static bool any_matches(const std::vector<Entry>& entries, const std::string& row_id);

  std::vector<Entry> filters_;
  std::vector<Entry> excludes_;
};

}  // namespace oclperf
