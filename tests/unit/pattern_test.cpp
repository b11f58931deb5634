// Users' patterns select what C++'s own ECMAScript engine selects.

#include "harness/support/pattern.hpp"

#include <random>
#include <regex>

#include "harness/support/errors.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::vector<std::string> subjects{"Add/size=64x48/type=8UC1/opencv",
                                        "Blur/size=9x9/type=32FC1/ksize=3/native",
                                        "resize/scale=0.5/native",
                                        "a",
                                        "",
                                        "a-b]{2}:"};

/// Returns whether the standard engine takes the pattern.
bool expect_as_ecmascript(const std::string& text) {
  std::regex standard;
  try {
    standard.assign(text, std::regex::icase);
  } catch (const std::regex_error&) {
    return false;
  }
  Pattern ours;
  EXPECT_NO_THROW(ours = compile_pattern(text)) << text;
  for (const std::string& subject : subjects) {
    EXPECT_TRUE(ours && ours(subject) == std::regex_search(subject, standard))
        << text << " in " << subject;
  }
  return true;
}

TEST(Pattern, ReadsLookaheadAndTheSpellingsThatPcreReadsOtherwise) {
  for (const char* text : {"^(?!.*native)",
                           "size=(?=64)",
                           "blur(?!/)",
                           "^ad*+d",
                           "d**",
                           "e{1}{2}",
                           "\\Add",
                           "\\Resize",
                           "nati\\ve",
                           "\\u0041dd",
                           "\\x41dd",
                           "[:size:]=",
                           "[[:d:]]x",
                           "[[:alpha:]]=",
                           "[^]",
                           "[]",
                           "[[.a.]]dd",
                           "]",
                           "a|",
                           "\\Q",
                           "8\\UC1",
                           "[\\w-]b"}) {
    EXPECT_TRUE(expect_as_ecmascript(text)) << text;
  }
}

TEST(Pattern, AgreesOnRandomPatterns) {
  const std::vector<std::string> pieces{
      "a",     "e",       "size",    "/",     ".", "*", "+",   "?",   "{2}", "{0,1}", "|",
      "(a|e)", "(?:i|=)", "(?=.*v)", "(?!n)", "^", "$", "\\d", "\\w", "\\b", "\\S",   "\\.",
      "\\e",   "[a-e]",   "[^/]",    "[",     "]", "-", ":",   "=",   "}"};
  std::mt19937 random(1);
  int valid = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string text;
    for (std::size_t n = 1 + random() % 4; n > 0; --n) text += pieces[random() % pieces.size()];
    valid += expect_as_ecmascript(text) ? 1 : 0;
  }
  EXPECT_GT(valid, 1500);
}

TEST(Pattern, RefusesWhatIsMalformedOrUnbounded) {
  for (const char* text : {"(a)\\1", "a{x}", "*a", "(*ACCEPT)", "a\\", "a)"})
    EXPECT_THROW(compile_pattern(text), UsageError) << text;
  std::string nested = "[@#]";
  for (int i = 0; i < 30; ++i) nested = ".*(?=" + nested + ")";
  EXPECT_THROW(compile_pattern(nested)(std::string(80, 'a')), UsageError);
}

}  // namespace
}  // namespace oclperf::test
