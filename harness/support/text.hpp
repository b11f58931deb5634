// Small operations on strings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oclperf {

std::string lower(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);

/// `yes`, `true` or `1`, in any letter case.
bool is_yes(std::string_view text);

/// Without the white space and NUL bytes at either end; drivers pad their names with both.
std::string trim(std::string_view text);

/// The trimmed parts between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// With U+FFFD in place of whatever is not UTF-8.
std::string valid_utf8(std::string text);

/// The same, with a warning that names `what` if anything was replaced.
std::string checked_utf8(std::string text, std::string_view what);

/// As valid UTF-8 on one line, with every run of white space or control characters as one space.
std::string one_line(std::string_view text);

/// As one word of a POSIX shell command.
std::string shell_word(std::string_view text);

}  // namespace oclperf
