// The result model, its files and its reports, on invented results.

#include "harness/results/journal.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/console.hpp"
#include "reports/csv.hpp"
#include "reports/summary.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// One round of a row that is `ok`.
Row round_of(const std::string& id, double cpu_ms, double gpu_ms) {
  Row row;
  row.id = id;
  row.impl = "opencv";
  row.status = Status::ok;
  row.phases[phase::cpu].add(RoundTimes::of(std::vector{cpu_ms}));
  row.phases[phase::gpu].add(RoundTimes::of(std::vector{gpu_ms}));
  return row;
}

Results results_of(std::vector<Row> rows) {
  Results results;
  results.rows = std::move(rows);
  return results;
}

TEST(Row, TakesTheMedianOfItsRoundsAndItsGravestStatus) {
  Row row;
  for (const double ms : {1, 9, 2}) row.add_round(round_of("a", 8, ms));
  EXPECT_EQ(row.speedup(phase::gpu), 4);

  Row wrong = round_of("a", 8, 1);
  wrong.status = Status::inaccurate;
  wrong.message = "wrong";
  row.add_round(wrong);
  row.add_round(round_of("a", 8, 1));
  EXPECT_EQ(row.status, Status::inaccurate);
  EXPECT_FALSE(row.median_ms(phase::gpu));
  EXPECT_THAT(reports::format_csv(results_of({row})), HasSubstr("in 1 of 5 rounds: wrong"));
}

TEST(ResultsFile, SurvivesInfinityAndInvalidUtf8) {
  Results results = results_of({round_of("a", 2, 1), round_of("b", 3, 1)});
  results.rows[0].accuracy = {"near", HUGE_VAL, 1};
  results.rows[0].params = {{"type", "8UC1"}, {"size", "1x1"}};
  EXPECT_EQ(parse_results(format_results(results)), results);
  results.environment.device.name = "GPU\xFF";
  EXPECT_EQ(parse_results(format_results(results)).environment.device.name, "GPU\uFFFD");
}

TEST(ResultsFile, RefusesWhatItCannotReadWhole) {
  EXPECT_THROW(parse_results(format_results({}).substr(0, 200)), UsageError);
  EXPECT_THROW(parse_results(R"({"format": "other", "version": 1})"), UsageError);
  EXPECT_THROW(parse_results(R"({"format": "oclperf-results", "version": 2})"), UsageError);
}

TEST(Journal, ATornLastLineLosesOnlyItself) {
  const Folder folder;
  Results plan = results_of({{}, {}});
  plan.rows[0].id = "a";
  plan.rows[1].id = "b";
  Journal journal(folder / "journal", plan);
  journal.add(1, round_of("b", 2, 1));
  journal.add(1, round_of("a", 2, 1));
  const std::string text = read_file(folder / "journal");
  const Results replayed = replay_journal(text.substr(0, text.size() - 9));
  EXPECT_FALSE(replayed.complete);
  ASSERT_EQ(replayed.rows.size(), 1);
  EXPECT_EQ(replayed.rows[0].id, "b");
}

TEST(Summary, IsGeometricAndCountsOnlyWhatTheDeviceDidRightAlone) {
  Results results = results_of({round_of("a", 16, 1), round_of("b", 1, 1), round_of("c", 1, 2),
                                round_of("host", 99, 1), round_of("wrong", 99, 1)});
  results.rows[3].host_work = true;
  results.rows[4].status = Status::inaccurate;
  const auto summary = reports::summarise_speedups(results, phase::gpu);
  EXPECT_DOUBLE_EQ(summary.geometric_mean, 2);
  EXPECT_EQ(std::tuple(summary.above, summary.between, summary.below), std::tuple(1, 1, 1));
}

TEST(Console, NamesTheFastestOfRivalWays) {
  Results results =
      results_of({round_of("R/mode=a/opencv", 1, 3), round_of("R/mode=b/opencv", 1, 2)});
  results.rows[0].params = {{"mode", "a"}};
  results.rows[1].params = {{"mode", "b"}};
  results.rows[0].choice_axis = results.rows[1].choice_axis = "mode";
  EXPECT_THAT(reports::format_console(results), HasSubstr("b (2.00 ms) wins over a (3.00 ms)"));
}

TEST(Csv, KeepsUsersTextAsText) {
  Results results = results_of({round_of("a", 2, 1)});
  results.label = " =SUM(1,2)\n\"x\"";
  EXPECT_THAT(split(reports::format_csv(results), '\n'),
              ElementsAre(StartsWith("label,"), StartsWith(R"("'=SUM(1,2) ""x""",)"), ""));
}

}  // namespace
}  // namespace oclperf::test
