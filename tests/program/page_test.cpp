// The pages in headless Chromium, in a narrow window.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// What page_probe.js saw in the page that `command` makes of old.json and new.json.
nlohmann::json probe(const std::string& command) {
  const Folder folder;
  Results results = awkward_results();
  write_file(folder / "old.json", format_results(results));
  results.rows[4] = sized_row("Blur", "20x20", "opencv", {2.8, 0.2, 2, 6});
  write_file(folder / "new.json", format_results(results));
  const Finished done = shell("\"$OCLPERF\" " + command + R"sh( -o page.html
      (echo '<script>'; cat "$SOURCE/tests/program/page_probe.js"; echo '</script>') >>page.html
      HOME=$PWD chromium --headless --no-sandbox --disable-gpu --host-resolver-rules='MAP * ~NOTFOUND' \
        --window-size=500,800 --enable-logging=stderr --dump-dom "file://$PWD/page.html" |
        sed -n 's/.*<pre id="probe">\([^<]*\).*/\1/p' |
        python3 -c 'import urllib.parse; print(urllib.parse.unquote(input()))')sh",
                              folder);
  EXPECT_THAT(done.err, Not(HasSubstr("CONSOLE")));
  const auto seen = nlohmann::json::parse(done.out);
  EXPECT_EQ(seen["rows"], 7);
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

TEST(Page, OfSeveralRunsSetsThemSideBySide) {
  NEEDS(chromium);
  const auto seen = probe("report old.json new.json");
  EXPECT_EQ(seen["answers"].size(), 4);
  EXPECT_THAT(seen["text"].dump(), HasSubstr("gpu, ms (1)gpu, ms (2)"));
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
