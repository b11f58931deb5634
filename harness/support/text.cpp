#include "harness/support/text.hpp"

#include <fmt/format.h>

#include <simdjson.h>
#include <utf8cpp/utf8.h>
#include <algorithm>
#include <cctype>

#include "harness/support/warning.hpp"

namespace oclperf {
namespace {

bool is_blank(unsigned char c) { return c <= ' ' || c == '\x7f'; }

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b) { return lower(a) == lower(b); }

bool is_yes(std::string_view text) {
  const std::string word = lower(text);
  return word == "yes" || word == "true" || word == "1";
}

std::string trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return std::string(text);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (;;) {
    const auto end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string valid_utf8(std::string text) {
  if (simdjson::validate_utf8(text)) return text;
  text += "   ";  // older versions of the library throw for a sequence that the end cuts short
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  valid.resize(valid.size() - 3);
  return valid;
}

std::string checked_utf8(std::string text, std::string_view what) {
  if (simdjson::validate_utf8(text)) return text;
  print_warning(fmt::format(
      "{} is not UTF-8, so some of its letters show as \uFFFD: save or type it as UTF-8", what));
  return valid_utf8(std::move(text));
}

std::string one_line(std::string_view text) {
  std::string result;
  for (const char c : trim(text)) {
    if (!is_blank(c)) {
      result += c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return valid_utf8(std::move(result));
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+,-./:=@_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace oclperf
