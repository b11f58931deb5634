#include "harness/results/shard.hpp"

#include <fmt/core.h>

#include <charconv>

#include "harness/results/row.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

Shard Shard::parse(std::string_view text) {
  const auto whole = [](const std::string& digits) {
    std::size_t value = 0;
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
  };
  const std::vector<std::string> parts = split(text, '/');
  const Shard shard{whole(parts.front()), whole(parts.back())};
  if (parts.size() != 2 || shard.number < 1 || shard.number > shard.count ||
      shard.count > max_plan_rows) {
    throw UsageError(
        fmt::format("bad shard '{}': write I/N with I from 1 to N, such as 2/8", text));
  }
  return shard;
}

std::string Shard::text() const { return fmt::format("{}/{}", number, count); }

}  // namespace oclperf
