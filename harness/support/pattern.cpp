#include "harness/support/pattern.hpp"

#include <fmt/core.h>

#include <regex>

#include "harness/support/errors.hpp"

namespace oclperf {

Pattern compile_pattern(const std::string& text, Bounds bounds) try {
  // std::regex compiles by recursion, so a much longer pattern could overflow the stack.
  constexpr std::size_t max_length = 2000;
  if (text.size() > max_length) {
    throw UsageError(fmt::format("a regex may have {} characters at most", max_length));
  }
  // Without libstdc++'s flag, a pattern such as (.*)*x backtracks for ever.
  const auto flags = std::regex::icase | std::regex_constants::__polynomial;
  std::regex regex(text, flags);
  if (bounds == Bounds::whole_words) {
    regex.assign(R"((?:^|\b)(?:)" + text + R"()(?:$|\b(?!\.)))", flags);
  }
  return [regex](const std::string& subject) { return std::regex_search(subject, regex); };
} catch (const std::regex_error& error) {
  throw UsageError(fmt::format("bad regex '{}': {}", text, error.what()));
}

}  // namespace oclperf
