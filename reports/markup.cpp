#include "reports/markup.hpp"

#include <cctype>

#include "harness/support/text.hpp"

namespace oclperf::reports {

std::string markdown_text(std::string_view text) {
  const std::string line = one_line(text);
  const auto is_word = [&](std::size_t i) {
    return i < line.size() && std::isalnum(static_cast<unsigned char>(line[i])) != 0;
  };
  std::string plain;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '<') {
      plain += "&lt;";
      continue;
    }
    // An underscore within a word is no emphasis.
    const bool within_word = c == '_' && is_word(i - 1) && is_word(i + 1);
    if (!within_word && std::string_view("\\`*_[]|~&$#").find(c) != std::string_view::npos) {
      plain += '\\';
    }
    plain += c;
    if (c == '@') plain += "&#8203;";  // or a forge would notify whoever has that name
  }
  return plain;
}

}  // namespace oclperf::reports
