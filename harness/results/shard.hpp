// One of several parts of a plan, as --shard names it.
#pragma once

#include <string>
#include <string_view>

namespace oclperf {

struct Shard {
  std::size_t number = 1;  ///< counted from 1
  std::size_t count = 1;

  /// Of `2/8`. Throws UsageError.
  static Shard parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

}  // namespace oclperf
