// Users' regular expressions.
#pragma once

#include <functional>
#include <string>

namespace oclperf {

/// Tells whether a text holds a match.
using Pattern = std::function<bool(const std::string&)>;

/// Where a match may begin and end.
enum class Bounds { anywhere, whole_words };

/// An ECMAScript regular expression that ignores letter case, without back-references. Throws
/// UsageError; so does a match that passes the limit on its work.
Pattern compile_pattern(const std::string& text, Bounds bounds = Bounds::anywhere);

/// For a user who typed wildcards.
inline constexpr const char* regex_hint =
    "a filter is a regex, searched for in the id: write .* for any text, and . for any letter";

/// Warns that the pattern of `flag`, -f or --exclude, matches no row.
void warn_of_idle_pattern(const std::string& flag, const std::string& text);

}  // namespace oclperf
