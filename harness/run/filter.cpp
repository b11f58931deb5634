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
  for (const std::string& text : selection.filters) filters_.push_back(compile(registry, text));
  for (const std::string& text : selection.excludes) excludes_.push_back(compile(registry, text));
}

bool RowFilter::accepts(const std::string& row_id) const {
  const auto matches = [&](const Pattern& pattern) { return pattern(row_id); };
  return (filters_.empty() || std::ranges::any_of(filters_, matches)) &&
         std::ranges::none_of(excludes_, matches);
}

}  // namespace oclperf
