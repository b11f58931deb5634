#include "harness/run/filter.hpp"

#include <algorithm>

namespace oclperf {
namespace {

Pattern compile(const Registry& registry, const std::string& text) {
  const Case* named = registry.find(text);
  if (named == nullptr) return compile_pattern(text);
  return [prefix = named->name + "/"](const std::string& id) { return id.starts_with(prefix); };
}

}  // namespace

RowFilter::RowFilter(const Registry& registry, const Selection& selection) {
  for (const std::string& text : selection.filters)
    filters_.push_back({text, compile(registry, text)});
  for (const std::string& text : selection.excludes)
    excludes_.push_back({text, compile(registry, text)});
}

bool RowFilter::any_matches(const std::vector<Entry>& entries, const std::string& row_id) {
  bool found = false;
  for (const Entry& entry : entries) {
    if (!(found && entry.used) && entry.matches(row_id)) found = entry.used = true;
  }
  return found;
}

bool RowFilter::accepts(const std::string& row_id) const {
  const bool excluded = any_matches(excludes_, row_id);
  return (filters_.empty() || any_matches(filters_, row_id)) && !excluded;
}

void RowFilter::warn_of_idle_patterns() const {
  for (const Entry& entry : filters_) {
    if (!entry.used) warn_of_idle_pattern("-f", entry.text);
  }
  for (const Entry& entry : excludes_) {
    if (!entry.used) warn_of_idle_pattern("--exclude", entry.text);
  }
}

}  // namespace oclperf
