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

}  // namespace oclperf
