// Command lines and files that would do something else than their user meant.

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "reports/csv.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// With r.json, which holds results, and r.csv.
Finished on_results(const std::string& command, const std::string& csv_end = {}) {
  const Folder folder;
  write_file(folder / "r.json", format_results(awkward_results()));
  write_file(folder / "r.csv", reports::format_csv(awkward_results()) + csv_end);
  return shell(command, folder);
}

TEST(Surprises, GetAWarningAndStopNothing) {
  for (const auto& [arguments, warning] : std::vector<std::pair<std::string, std::string>>{
           {"list -f Add -d 0 -d 1", "--device is given more than once: only the last value, 1,"},
           {"list -f Add --suite edge --suite=quick", "--suite is given more than once"},
           {"list -f Add -f Blurr", "-f Blurr matches no row"},
           {"list -f Add -f 'Blur*x'", "a filter is a regex"},
           {"list -f Add --exclude natvie", "--exclude natvie matches no row"},
           {"list -f Add --label --strict", "--label has no value, so it takes the flag --strict"},
           {"list -f Add --out -v", "--out has no value"},
           {"list -f Add --label \"$(printf 'caf\\351')\"", "the label is not UTF-8"},
           {"compare r.json r.json -f Add -f Blurr", "-f Blurr matches no row"},
           {"rank r.json r.json -f Add -f Blurr", "-f Blurr matches no row"},
           {"report r.json -o r.pdf", "r.pdf gives no format"},
           {"history r.json -o out", "out gives no format"}}) {
    const Finished done = on_results("\"$OCLPERF\" " + arguments);
    EXPECT_EQ(done.exit_code, 0) << arguments << done.err;
    EXPECT_THAT(done.err, HasSubstr(warning)) << arguments;
  }
}

TEST(Surprises, AreNotSeenWhereThereIsNone) {
  for (const char* arguments :
       {"list -f Add -d 0 -d 0 -v -v", "list -f Add -f ^Add/ --size 8x8 --size 9x9",
        "list -f Add --label=--strict", "list -f Add --label -O3", "report r.json -o r.txt",
        "report r.json -o r.pdf --format md"}) {
    EXPECT_THAT(on_results(std::string("\"$OCLPERF\" ") + arguments).err, IsEmpty()) << arguments;
  }
}

TEST(Surprises, AWildcardIsToldFromARegex) {
  for (const char* filter : {"'*Blur*'", "'Gauss*Blur'"}) {
    const Finished done = shell(std::string("\"$OCLPERF\" list -f ") + filter);
    EXPECT_EQ(done.exit_code, 2);
    EXPECT_THAT(done.err, HasSubstr("a filter is a regex"));
  }
}

TEST(Surprises, AnotherEncodingGetsAWarningAndValidOutputs) {
  const Finished done = on_results(R"(LC_ALL=C sed -i 's/1+1/caf\xe9 Gr\xfc\xdfe\xe2/' r.csv
      for format in console csv md html junit; do "$OCLPERF" report r.csv --format $format; done)");
  EXPECT_THAT(done.err, HasSubstr("r.csv is not UTF-8"));
  EXPECT_THAT(done.out, HasSubstr("caf\uFFFD Gr"));
  EXPECT_EQ(done.out, valid_utf8(done.out));
}

TEST(Surprises, ARowOfTotalsIsNoRow) {
  const std::string clean = on_results("\"$OCLPERF\" report r.csv --format csv").out;
  for (const char* totals :
       {"Total,,,,,,,,,,,,1.5,2.5,,\n", ",,,,,Summe,,,,,,7,1.5,2.5\n", ",,,,,,,,,,,,1.5,2.5\n"})
    EXPECT_EQ(on_results("\"$OCLPERF\" report r.csv --format csv", totals).out, clean) << totals;
  EXPECT_THAT(on_results("\"$OCLPERF\" report r.csv", "label,2026-01-01,dev").err,
              HasSubstr("cut short"));
}

TEST(Terminal, GetsOneScreenUnlessAskedForDetails) {
  const Folder folder;
  const auto lines = [](const Finished& done) { return std::ranges::count(done.out, '\n'); };
  const auto on_terminal = [&](const std::string& arguments) {
    return shell("script -qec \"$OCLPERF " + arguments + "\" /dev/null </dev/null", folder);
  };
  const Finished done = on_terminal(
      "-f Add -f Flip -f Transpose --size 32x32,48x48 --rounds 1 -i 2 --out out 2>/dev/null");
  EXPECT_LE(lines(done), 40);
  EXPECT_THAT(done.out, ContainsRegex("Largest.*out/report.html.*report --details out"));
  EXPECT_LE(lines(on_terminal("report out")), 40);
  const Finished piped = shell("\"$OCLPERF\" report out", folder);
  EXPECT_GT(lines(piped), 60);
  EXPECT_EQ(lines(on_terminal("report --details out")), lines(piped));
}

TEST(Families, SelectCasesAndRows) {
  EXPECT_EQ(
      shell("\"$OCLPERF\" list --family Filters,layout -f '^(Add|Blur|Flip)/' | cut -d/ -f1 | uniq")
          .out,
      "Blur\nFlip\n");
  EXPECT_THAT(shell("\"$OCLPERF\" list --family filter").err,
              ContainsRegex("no family .* filters"));
  // These rows name no family, as those of older files do not.
  EXPECT_THAT(on_results("\"$OCLPERF\" compare r.json r.json --family filters").out,
              HasSubstr("4 rows"));
  EXPECT_THAT(on_results("\"$OCLPERF\" report r.json").out,
              ContainsRegex("By family.*filters +4 "));
}

}  // namespace
}  // namespace oclperf::test
