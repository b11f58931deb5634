// `oclperf history` on stored runs, with no driver.

#include <nlohmann/json.hpp>
#include <regex>

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "reports/csv.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/nights.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// Among n0.json to n11.json, and all.csv, which has them pasted under each other.
Finished history_command(const std::string& arguments,
                         const std::vector<reports::NamedRun>& runs = twelve_nights()) {
  const Folder folder;
  std::string pasted;
  for (const reports::NamedRun& run : runs) {
    write_file(folder / run.name, format_results(run.results));
    pasted.insert(0, reports::format_csv(run.results));
  }
  write_file(folder / "all.csv", pasted);
  return shell("OCL_ICD_VENDORS=/nowhere \"$OCLPERF\" history " + arguments, folder);
}

nlohmann::json changes_with(const std::string& arguments) {
  const Finished done = history_command(arguments + " -o h.json && cat h.json");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  return nlohmann::json::parse(done.out).at("changes");
}

TEST(HistoryCommand, DatesAStepByTheFirstRunAfterIt) {
  for (const char* inputs : {"n*.json", "all.csv", "all.csv n*.json"}) {
    const auto changes = changes_with(inputs);
    ASSERT_EQ(changes.size(), 3) << inputs;
    EXPECT_EQ(changes[0]["id"], "Blur/opencv");
    EXPECT_EQ(changes[0]["phase"], "kernel");
    EXPECT_EQ(changes[0]["date"], night_date(6));
    EXPECT_NEAR(changes[0]["ratio"].get<double>(), 1.5, 0.02);
  }
}

TEST(HistoryCommand, TakesTheFlagsOfCompare) {
  EXPECT_EQ(changes_with("n*.json --phase gpu").size(), 1);
  EXPECT_EQ(changes_with("n*.json --threshold 30%").size(), 2);
  EXPECT_EQ(changes_with("n*.json -f blur").size(), 3);
  EXPECT_EQ(changes_with("n*.json --exclude blur").size(), 0);
}

TEST(HistoryCommand, TellsTheNightAndWhatChanged) {
  const std::string console = history_command("n*.json").out;
  EXPECT_THAT(console, ContainsRegex("2026-03-07T02:00:00Z .n6.json.: 1 row slower\n"
                                     " +changed +device.driver_version: 1.0 -> 2.0\n"
                                     " +slower +Blur/opencv\n +kernel 1.[45].x, gpu 1.4.x"));
  EXPECT_THAT(console, HasSubstr("12 runs of 3 rows: 3 steps of more than 5%, on 1 night"));
  EXPECT_THAT(history_command("n*.json --format md").out, HasSubstr("| slower | Blur/opencv |"));
  EXPECT_THAT(history_command("n*.json --format csv --decimal-comma").out,
              HasSubstr(night_date(6) + ";slower;Blur/opencv;kernel;1,"));
  const Finished one = history_command("n0.json");
  EXPECT_EQ(one.exit_code, 0);
  EXPECT_THAT(one.out, HasSubstr("too few to find a step"));
}

TEST(HistoryCommand, KeepsUsersTextAsText) {
  auto runs = twelve_nights();
  runs[6].results.label = runs[6].results.environment.device.driver_version = markup;
  const std::string console = history_command("n*.json", runs).out;
  EXPECT_THAT(console, Not(HasSubstr("\033")));
  for (const std::string& line : split(console, '\n')) EXPECT_LE(line.size(), 100);
  EXPECT_THAT(history_command("n*.json --format csv", runs).out, HasSubstr(",\"'=1+1"));
  for (const std::string format : {"md", "html"}) {
    const std::string text = history_command("n*.json --format " + format, runs).out;
    EXPECT_THAT(text, HasSubstr("img src=x"));
    EXPECT_THAT(text, Not(HasSubstr("<img src=x")));
  }
}

TEST(HistoryCommand, RefusesWithTheCause) {
  auto runs = twelve_nights();
  const auto refusal = [&](const std::string& arguments) {
    const Finished done = history_command(arguments, runs);
    EXPECT_EQ(done.exit_code, 2) << arguments;
    return done.err;
  };
  EXPECT_THAT(refusal("n*.json -f Sobel"), HasSubstr("select no row"));
  EXPECT_THAT(refusal("n*.json --phase streamed"), HasSubstr("no row has that phase"));
  EXPECT_THAT(refusal("n*.json --phase warmup"), HasSubstr("--cold-compile"));
  EXPECT_THAT(refusal("n*.json -o n3.json"), HasSubstr("holds results"));
  runs[4].results.environment.device.name = "Another GPU";
  EXPECT_THAT(refusal("n*.json"), HasSubstr("A GPU in n3.json, and Another GPU in n4.json"));
  EXPECT_THAT(history_command("n*.json --allow-mismatch", runs).out, HasSubstr("Mismatch"));
}

TEST(HistoryCommand, HasEveryColumnAndKeyInTheManual) {
  const std::string manual = read_file(OCLPERF_SOURCE_DIR "/docs/history.md");
  const std::string csv = history_command("n*.json --format csv").out;
  std::vector<std::string> names = split(csv.substr(0, csv.find('\n')), ',');
  const std::string json = history_command("n*.json --format json").out;
  const std::regex key(R"re("(\w+)":)re");
  names.insert(names.end(), std::sregex_token_iterator(json.begin(), json.end(), key, 1), {});
  EXPECT_GT(names.size(), 30);
  for (const std::string& name : names)
    EXPECT_NE(manual.find('`' + name + '`'), manual.npos) << name;
}

}  // namespace
}  // namespace oclperf::test
