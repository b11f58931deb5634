#include "harness/support/pattern.hpp"

#include <fmt/core.h>
#include <pcre2.h>

#include <array>
#include <memory>
#include <vector>

#include "harness/support/ecmascript.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "harness/support/warning.hpp"

namespace oclperf {
namespace {

using Code = std::shared_ptr<pcre2_code>;

PCRE2_SPTR code_units(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

[[noreturn]] void bad_regex(const std::string& typed, int error) {
  std::array<PCRE2_UCHAR, 200> cause{};
  pcre2_get_error_message(error, cause.data(), cause.size());
  if (typed.starts_with('*') || typed.starts_with('?')) {
    throw UsageError(fmt::format("bad regex '{}': {}", typed, regex_hint));
  }
  throw UsageError(
      fmt::format("bad regex '{}': {}", typed, reinterpret_cast<const char*>(cause.data())));
}

Code compile(const std::string& typed, const std::string& pattern) {
  constexpr std::uint32_t options =
      PCRE2_CASELESS | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS;
  const std::unique_ptr<pcre2_compile_context, void (*)(pcre2_compile_context*)> context(
      pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_parens_nest_limit(context.get(), 2002);  // all that the longest pattern can give
  int error = 0;
  PCRE2_SIZE offset = 0;
  Code code(
      pcre2_compile(code_units(pattern), pattern.size(), options, &error, &offset, context.get()),
      pcre2_code_free);
  if (!code) bad_regex(typed, error);
  std::uint32_t back_references = 0;
  pcre2_pattern_info(code.get(), PCRE2_INFO_BACKREFMAX, &back_references);
  if (back_references > 0)
    throw UsageError(fmt::format("bad regex '{}': it has a back-reference", typed));
  return code;
}

/// PCRE2's DFA matcher follows all alternatives at once, so that (.*)*x takes polynomial time. Only
/// lookaheads make it recurse, and the match limit bounds that.
bool search(const Code& code, const std::string& typed, const std::string& subject) {
  thread_local const std::shared_ptr<pcre2_match_data> match(pcre2_match_data_create(1, nullptr),
                                                             pcre2_match_data_free);
  thread_local const std::shared_ptr<pcre2_match_context> limits(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  thread_local std::vector<int> states(1 << 16);
  pcre2_set_match_limit(limits.get(), 200000);
  const int found =
      pcre2_dfa_match(code.get(), code_units(subject), subject.size(), 0, PCRE2_DFA_SHORTEST,
                      match.get(), limits.get(), states.data(), states.size());
  if (found < 0 && found != PCRE2_ERROR_NOMATCH) bad_regex(typed, found);
  return found >= 0;
}

}  // namespace

void warn_of_idle_pattern(const std::string& flag, const std::string& text) {
  const bool has_wildcard = text.find_first_of("*?") != std::string::npos;
  print_warning(fmt::format("{} {} matches no row{}{}", flag, shell_word(text),
                            has_wildcard ? "; " : "", has_wildcard ? regex_hint : ""));
}

Pattern compile_pattern(const std::string& text, Bounds bounds) {
  constexpr std::size_t max_length = 2000;
  if (text.size() > max_length) {
    throw UsageError(fmt::format("a regex may have {} characters at most", max_length));
  }
  const std::string pattern = to_pcre(text);
  Code code = compile(text, pattern);
  if (bounds == Bounds::whole_words)
    code = compile(text, R"((?:^|\b)(?:)" + pattern + R"()(?:$|\b(?!\.)))");
  return [code, text](const std::string& subject) { return search(code, text, subject); };
}

}  // namespace oclperf
