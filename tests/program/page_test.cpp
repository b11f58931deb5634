// The pages in headless Chromium, in a narrow window.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// What page_probe.js saw in the page that `command` makes of old.json and new.json.
nlohmann::json probe(const std::string& command, const std::string& address = {}) {
  const Folder folder;
  Results results = awkward_results();
  write_file(folder / "old.json", format_results(results));
  results.rows[4] = sized_row("Blur", "20x20", "opencv", {2.8, 0.2, 2, 6});
  write_file(folder / "new.json", format_results(results));
  results.rows[0].status = Status::crashed;
  results.complete = false;
  results.label = "stopped";
  write_file(folder / "bad.json", format_results(results));
  const Finished done =
      shell("address='" + address + "'; \"$OCLPERF\" " + command + R"sh( -o page.html
      (echo '<script>'; cat "$SOURCE/tests/program/page_probe.js"; echo '</script>') >>page.html
      HOME=$PWD chromium --headless --no-sandbox --disable-gpu --host-resolver-rules='MAP * ~NOTFOUND' \
        --window-size=500,800 --enable-logging=stderr --dump-dom "file://$PWD/page.html$address" |
        sed -n 's/.*<pre id="probe">\([^<]*\).*/\1/p' |
        python3 -c 'import urllib.parse; print(urllib.parse.unquote(input()))')sh",
            folder);
  EXPECT_THAT(done.err, Not(HasSubstr("CONSOLE")));
  auto seen = nlohmann::json::parse(done.out);
  if (!address.empty()) return seen;
  EXPECT_EQ(seen["rows"], command.starts_with("rank") ? 6 : 7);
  EXPECT_THAT(seen["title"].dump(), HasSubstr("</script><img src=x"));
  EXPECT_EQ(seen["filtered"].dump(), R"(["Blur/size=100x100/type=8UC1/native"])");
  EXPECT_THAT(seen["text"].dump(), HasSubstr("</script><img src=x"));
  EXPECT_EQ(seen["injected"], 0);
  EXPECT_EQ(seen["requests"], 0);
  EXPECT_EQ(seen["overflows"], false);
  return seen;
}

TEST(Page, OfARunAnswersSortsFiltersAndDraws) {
  NEEDS(chromium);
  const auto seen = probe("report new.json");
  EXPECT_EQ(seen["least"], "Blur/size=100x100/type=8UC1/native");
  EXPECT_EQ(seen["most"], "Blur/size=20x20/type=8UC1/opencv");
  EXPECT_EQ(seen["answers"][0], "✔ Yes, even with transfers");
  EXPECT_THAT(seen["detail"].dump(),
              ContainsRegex("rounds: 0.4998 .*oclperf -f '.Blur/.*--size 100x100"));
  EXPECT_EQ(seen["charts"], 3);
}

TEST(Page, ReopensWhatWasOnScreen) {
  NEEDS(chromium);
  const auto used = probe("report new.json");
  EXPECT_EQ(used["best"], "Blur/size=100x100/type=8UC1/native");
  EXPECT_EQ(used["focus"], "Operation");
  EXPECT_EQ(used["opened"]["types"][0], "bar");  // Add has one size
  const auto opened = probe("report new.json", used["address"])["opened"];
  EXPECT_EQ(opened["ids"], used["filtered"]);
  EXPECT_EQ(opened["choices"][0], "Blur");
  EXPECT_EQ(opened["details"], 1);
  EXPECT_EQ(opened["types"][0], "line");
  const auto sorted = probe("report new.json", "#blur&size=20x20&sort=speedup")["opened"];
  EXPECT_EQ(sorted["choices"].dump(), R"(["Blur","8UC1","20x20"])");
  EXPECT_THAT(sorted["ids"][0].dump(), HasSubstr("Flip"));
}

TEST(Page, SaysThatANameIsUnknownOrARunUnfinished) {
  NEEDS(chromium);
  const auto seen = probe("report bad.json", "#Blurr");
  EXPECT_THAT(seen["banners"].dump(), ContainsRegex("did not finish.*No case called .*Blurr"));
  EXPECT_THAT(seen["title"].dump(), HasSubstr("stopped"));
}

TEST(Page, OfAComparisonBeginsWithTheRowsBehindItsVerdict) {
  NEEDS(chromium);
  const auto seen = probe("compare old.json bad.json --allow-mismatch", "#filter=zzz");
  EXPECT_THAT(seen["opened"]["reasons"].dump(),
              ContainsRegex("broke Add/.*-f '.Add/.*regressed Blur/.*--size 20x20"));
  EXPECT_THAT(seen["opened"]["keys"].dump(), HasSubstr("the threshold of 5%"));
  EXPECT_THAT(seen["banners"].dump(), HasSubstr("did not finish"));
}

TEST(Page, OfARankingNamesTheFastest) {
  NEEDS(chromium);
  const auto seen = probe("rank new.json old.json");
  EXPECT_THAT(seen["answers"].dump(), HasSubstr("is the fastest, at 1.20x"));
  EXPECT_EQ(seen["charts"], 1);
}

TEST(Page, OfSeveralRunsSetsThemSideBySide) {
  NEEDS(chromium);
  const auto seen = probe("report old.json new.json");
  EXPECT_EQ(seen["answers"].size(), 4);
  EXPECT_THAT(seen["text"].dump(), HasSubstr("gpu, ms (2: =1+1"));
  EXPECT_THAT(seen["banners"], IsEmpty());
  EXPECT_EQ(seen["charts"], 3);
}

TEST(Page, OfAComparisonShowsItsIntervals) {
  NEEDS(chromium);
  const auto seen = probe("compare old.json new.json");
  EXPECT_EQ(seen["most"], "Blur/size=20x20/type=8UC1/opencv");
  EXPECT_THAT(seen["answers"].dump(), HasSubstr("FAIL: 1 row"));
  EXPECT_THAT(seen["detail"].dump(), HasSubstr("1.00x (1.00-1.00)"));
  EXPECT_EQ(seen["charts"], 1);
}

TEST(Page, OfAHistoryDrawsTheSuiteAndARowsTrends) {
  NEEDS(chromium);
  const auto seen = probe("history old.json new.json");
  EXPECT_THAT(seen["answers"].dump(), HasSubstr("2 runs of 7 rows"));
  EXPECT_THAT(seen["detail"].dump(), HasSubstr("gpu_total"));
  EXPECT_GE(seen["charts"], 1);
}

}  // namespace
}  // namespace oclperf::test
