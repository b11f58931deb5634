// Each format of `report`, from stored results and with no driver.

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Finished on(const Results& results, const std::string& command) {
  const Folder folder;
  write_file(folder / "r.json", format_results(results));
  return shell("export OCL_ICD_VENDORS=/nowhere; " + command, folder);
}

std::string report(const std::string& flags, const Results& results = awkward_results()) {
  const Finished done = on(results, "\"$OCLPERF\" report r.json " + flags);
  EXPECT_EQ(done.exit_code, 0) << done.err;
  return done.out;
}

TEST(Formats, TheConsoleFitsAHundredColumnsAndHoldsNoCodes) {
  Results results = awkward_results();
  results.label += std::string(250, 'x');
  results.rows.push_back(sized_row(std::string(60, 'C'), "65536x65536", std::string(60, 'i'), {}));
  results.rows[6].params.emplace_back("size", std::string(60, '9'));
  const std::string text = report("", results);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100) << line;
  EXPECT_THAT(text, Not(HasSubstr("\033")));
}

TEST(Formats, ColourIsOnlyForATerminalThatWantsIt) {
  const auto on_a_terminal = [](const std::string& variables) {
    return on(awkward_results(), variables +
                                     " TERM=xterm script -qec '\"$OCLPERF\" report --details "
                                     "r.json' /dev/null </dev/null")
        .out;
  };
  EXPECT_THAT(on_a_terminal("NO_COLOR="), HasSubstr("\033[1;31minaccurate\033[0m"));
  EXPECT_THAT(on_a_terminal("NO_COLOR=1"),
              testing::AllOf(HasSubstr("inaccurate"), Not(HasSubstr("\033"))));
}

TEST(Formats, ClassicHasTheColumnsAndFooterOf2013) {
  const std::vector<std::string> lines = split(report("--format classic"), '\n');
  EXPECT_EQ(lines.at(0),
            "NAME,DESCRIPTION,ACCURACY,CPU (ms),GPU (ms),SPEEDUP,GPUTOTAL (ms),TOTALSPEEDUP,GPU "
            "Min (ms),GPU Max (ms), Standard deviation (ms)");
  EXPECT_THAT(lines.at(1), ContainsRegex(R"(^Add,10x10; CV_8UC1,Pass,3\.00.,1\.00.,)"));
  EXPECT_THAT(lines.at(3), StartsWith(",100x100; CV_8UC1; impl=native,Pass,"));
  EXPECT_THAT(lines.at(7), StartsWith("lut,10x10; CV_8UC1,Fail,"));
  EXPECT_THAT(join(lines, "\n"), ContainsRegex("\n\nAverage GPU speedup: 5.6..\nexceeded: 5 "
                                               "\\(83.333%\\)\npassed: 0.*Average GPUTOTAL"));
}

TEST(Formats, ClassicComesBackWithOurIds) {
  for (const std::string flags : {"", "--decimal-comma"}) {
    const Finished done =
        on(awkward_results(), "\"$OCLPERF\" report r.json --format classic -o c.csv " + flags +
                                  " && \"$OCLPERF\" report c.csv --format csv | cut -d, -f6,12");
    EXPECT_THAT(done.out, HasSubstr("Blur/size=100x100/type=8UC1/ksize=3/native,ok")) << done.err;
    EXPECT_THAT(done.out, HasSubstr("lut/size=10x10/type=8UC1/opencv,inaccurate"));
  }
}

TEST(Formats, GbenchHasARepetitionARound) {
  const auto json = nlohmann::json::parse(report("--format gbench"));
  std::vector<double> times;
  for (const auto& entry : json["benchmarks"]) {
    if (entry["name"] == "Add/size=10x10/type=8UC1/opencv/gpu") times.push_back(entry["real_time"]);
  }
  std::vector<double> expected_ns =
      awkward_results().rows[0].phases.at(phase::gpu).round_medians_ms();
  for (double& time : expected_ns) time *= 1e6;
  EXPECT_EQ(times, expected_ns);
  EXPECT_EQ(json["benchmarks"].back()["error_occurred"], true);
  EXPECT_EQ(json["context"]["label"], markup);
  EXPECT_EQ(on(awkward_results(), "\"$OCLPERF\" report r.json r.json --format gbench").exit_code,
            2);
}

TEST(Formats, JunitFailsWhatFailsTheRunOrTheGate) {
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(report("--format junit").c_str()));
  const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 7);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_THAT(xml.select_node("//failure/@message").attribute().value(),
              HasSubstr(one_line(markup)));
  EXPECT_FALSE(xml.select_node("//img"));

  const Finished done = on(awkward_results(),
                           "sed '/\"Add/s/\"ok\"/\"crashed\"/' r.json >new.json; \"$OCLPERF\" "
                           "compare r.json new.json --format junit");
  EXPECT_EQ(done.exit_code, 1);
  ASSERT_TRUE(xml.load_string(done.out.c_str()));
  ASSERT_EQ(xml.select_nodes("//failure").size(), 1);
  EXPECT_STREQ(xml.select_node("//failure/../@classname").attribute().value(), "Add");
}

TEST(Formats, MarkdownAndCsvKeepMarkupAsText) {
  const std::string markdown = report("--format md");
  EXPECT_THAT(markdown, HasSubstr("&lt;b>\\&amp;&lt;/b> \\*a\\* \\|"));
  EXPECT_THAT(markdown, Not(HasSubstr("<img")));
  EXPECT_THAT(markdown, HasSubstr("- Blur (opencv) pays with transfers from 20x20."));
  EXPECT_THAT(report("--format csv --decimal-comma"),
              ContainsRegex("\n\"'=1\\+1[^\n]*;\"'=1\\+1[^\n]*;2,9995;"));
}

}  // namespace
}  // namespace oclperf::test
