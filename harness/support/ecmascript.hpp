// Patterns are written in ECMAScript's syntax, as C++ takes it, and matched by PCRE2.
#pragma once

#include <string>
#include <string_view>

namespace oclperf {

/// Respells what the two would read differently: `\A` is a letter and no anchor, `a*+` repeats a
/// repetition and is not possessive, and `[:alpha:]` is a set of letters. Anything malformed is
/// left for PCRE2 to refuse.
std::string to_pcre(std::string_view ecmascript);

}  // namespace oclperf
