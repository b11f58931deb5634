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

 private:
  std::vector<Pattern> filters_;
  std::vector<Pattern> excludes_;
};

}  // namespace oclperf
