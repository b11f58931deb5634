#include "harness/support/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Levenshtein's distance.
std::size_t edits_between(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = std::exchange(diagonal, row[j]) + (c == b[j - 1] ? 0 : 1);
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string unknown_name(const std::string& kind, const std::string& typed,
                         const std::vector<std::string>& known) {
  const std::string shown = one_line(typed.substr(0, 100));
  std::string text = fmt::format("unknown {} '{}'", kind, shown);
  if (known.empty()) return text;
  const auto distance = [&](const std::string& name) {
    return edits_between(lower(shown), lower(name));
  };
  text += fmt::format("; did you mean {}?", std::ranges::min(known, {}, distance));
  return known.size() > 15 ? text : fmt::format("{} There are: {}", text, join(known, ", "));
}

}  // namespace oclperf
