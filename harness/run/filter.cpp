#include "harness/run/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

/// std::regex compiles by recursion, so a much longer pattern could overflow the stack.
constexpr std::size_t max_pattern_length = 2000;

std::function<bool(const std::string&)> compile(const Registry& registry, const std::string& text) {
  if (const Case* named = registry.find(text)) {
    return [prefix = named->name + "/"](const std::string& id) { return id.starts_with(prefix); };
  }
  if (text.size() > max_pattern_length) {
    throw UsageError(fmt::format("a regex may have {} characters at most", max_pattern_length));
  }
  try {
    return [regex = std::regex(text, std::regex::icase)](const std::string& id) {
      return std::regex_search(id, regex);
    };
  } catch (const std::regex_error& error) {
    throw UsageError(fmt::format("bad regex '{}': {}", text, error.what()));
  }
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
