// Verdicts, causes and formats of a comparison, on invented results.

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/formats.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using reports::RowChange;
using reports::Verdict;
using testing::Contains;

RowChange change(Times now, int rounds = 10, const reports::CompareOptions& options = {}) {
  return compared({invented_row("A/x", {}, rounds)}, {invented_row("A/x", now, rounds)}, options)
      .rows.at(0);
}

Row failed(const std::string& id, Status status) {
  Row row = invented_row(id, {}, 0);
  row.status = status;
  return row;
}

TEST(Compare, CallsOnlyWhatIsBeyondTheThreshold) {
  EXPECT_EQ(change({}).verdict, Verdict::same);
  EXPECT_EQ(change({1.04}).verdict, Verdict::same);
  EXPECT_EQ(change({1.05}).verdict, Verdict::inconclusive);
  EXPECT_EQ(change({1.06}).verdict, Verdict::regressed);
  EXPECT_EQ(change({0.9}).verdict, Verdict::improved);
  EXPECT_EQ(change({0.5, 0.2, 4}).verdict, Verdict::regressed) << "a row takes its worst phase";
  reports::CompareOptions options;
  options.threshold_percent = 20;
  EXPECT_EQ(change({1.1}, 10, options).verdict, Verdict::same);
  options.phases = {"gpu_total"};
  EXPECT_EQ(change({1.5}, 10, options).verdict, Verdict::same);
}

TEST(Compare, WithFewRoundsCallsOnlyALargeChange) {
  for (const int rounds : {1, 2, 9}) {
    EXPECT_EQ(change({1.4}, rounds).verdict, Verdict::inconclusive);
    EXPECT_EQ(change({1.6}, rounds).verdict, Verdict::regressed);
  }
  const auto few = compared({invented_row("A/x", {}, 3)}, {invented_row("A/x")});
  EXPECT_THAT(few.warnings, Contains(HasSubstr("fewer than 10 rounds")));
}

TEST(Compare, JudgesASuspectOnItsFreshRoundsAlone) {
  Row lucky = invented_row("A/x", {3}, 5);
  lucky.add_round(invented_row("A/x"));
  reports::CompareOptions options;
  options.screening_rounds = 5;
  EXPECT_EQ(compared({invented_row("A/x", {}, 15)}, {lucky}, options).rows[0].verdict,
            Verdict::same);
}

TEST(Compare, FollowsStatusesWorstFirst) {
  const auto comparison = compared(
      {failed("f", Status::error), failed("r", Status::error), failed("s", Status::error),
       invented_row("gone"), invented_row("skip"), invented_row("slow"), invented_row("slower")},
      {invented_row("a"), invented_row("f"), failed("s", Status::crashed),
       invented_row("slow", {2}), invented_row("slower", {3}), failed("skip", Status::skipped)});
  std::vector<std::string> lines;
  lines.reserve(comparison.rows.size());
  for (const RowChange& row : comparison.rows) {
    lines.push_back(row.id + " " + std::string(to_string(row.verdict)));
  }
  EXPECT_THAT(lines, ElementsAre("skip broke", "gone broke", "slower regressed", "slow regressed",
                                 "f fixed", "a added", "r removed", "s same"));
}

TEST(Compare, ARowThatNeverRanOnTheDeviceCanStillBreak) {
  const Row other = invented_row("B/x");
  for (const Status now : {Status::inaccurate, Status::error, Status::timeout, Status::crashed}) {
    const std::vector fresh{failed("A/x", now), other};
    for (const Status before : {Status::fallback, Status::skipped})
      EXPECT_EQ(compared({failed("A/x", before), other}, fresh).rows[0].verdict, Verdict::broke);
    EXPECT_EQ(compared({other}, fresh).rows[0].verdict, Verdict::broke);
    reports::CompareOptions options;
    options.known = KnownList::parse("A");
    EXPECT_TRUE(compared({other}, fresh, options).passes());
  }
  EXPECT_TRUE(compared({other}, {failed("A/x", Status::fallback), other}).passes());
}

TEST(Compare, APassSaysWhatItIsWorth) {
  const auto last_line = [](int rounds, double noise) {
    const Noise by_turns = [=, i = 0]() mutable { return i++ / 4 % 2 == 0 ? 1 : noise; };
    const std::vector rows{invented_row("A/x", {}, rounds),
                           invented_row("B/x", {}, rounds, by_turns),
                           invented_row("C/x", {}, rounds)};
    return split(trim(format_console(compared(rows, rows))), '\n').back();
  };
  EXPECT_EQ(last_line(10, 1), "PASS: 3 of 3 rows decided; could have shown a slowdown of 6%");
  EXPECT_THAT(last_line(10, 1.3), ContainsRegex("2 of 3 rows decided.* 6% .worst row: 3.%"));
  EXPECT_THAT(last_line(3, 1), HasSubstr("a slowdown of 50%"));
}

TEST(Compare, ANoisyPhaseDoesNotHideAFirmOne) {
  Row row = invented_row("A/x");
  for (int i = 0; i < 10; i += 2) row.phases["gpu_total"].rounds[i].median_ms *= 2;
  const std::string console = format_console(compared({row}, {row}));
  EXPECT_THAT(console, ContainsRegex("\n +same +same +inconclusive\n"));
  EXPECT_THAT(console, ContainsRegex("\nkernel +gated +1.000x +6% +1 same\n"));

  reports::CompareOptions options;
  options.must_detect_percent = 10;
  EXPECT_TRUE(compared({row}, {row}, options).passes());
  options.phases = {"kernel", "gpu_total"};
  const auto blunt = compared({row}, {row}, options);
  EXPECT_THAT(blunt.too_blunt, ElementsAre("A/x"));
  EXPECT_FALSE(blunt.passes());
  EXPECT_THAT(format_junit(blunt), HasSubstr("could go unseen"));
}

TEST(Compare, AFilterOrAKnownListNarrowsTheGate) {
  const std::vector old{invented_row("Blur/x"), invented_row("GaussianBlur/x")};
  const std::vector fresh{invented_row("Blur/x"), failed("GaussianBlur/x", Status::crashed)};
  EXPECT_FALSE(compared(old, fresh).passes());
  reports::CompareOptions options;
  options.filters = {"blur"};
  EXPECT_TRUE(compared(old, fresh, options).passes());
  options.filters = {"Sobel"};
  EXPECT_THROW(compared(old, fresh, options), UsageError);
  options.filters.clear();
  options.known = KnownList::parse("GaussianBlur crashed");
  EXPECT_TRUE(compared(old, fresh, options).passes());
}

TEST(Compare, SaysWhereTheTimeWent) {
  EXPECT_THAT(change({2}).where, ElementsAre("kernel"));
  EXPECT_THAT(change({2}).kernels, ElementsAre("work"));
  EXPECT_THAT(change({1, 1}).where, ElementsAre("host"));
  EXPECT_THAT(change({1, 1}).kernels, IsEmpty());
  EXPECT_THAT(change({1, 0.2, 4}).where, ElementsAre("transfers"));
  EXPECT_THAT(change({2, 0.2, 2, 20}).notes, Contains(HasSubstr("the machine changed")));
  EXPECT_EQ(change({1, 0.2, 2, 20}).verdict, Verdict::same);
}

TEST(Compare, SaysWhenThePathIsAnother) {
  Row fresh = invented_row("A/x");
  fresh.device_work = {2, 0, {"rows", "columns"}, {}, 16000000};
  fresh.accuracy = {"near", 1, 1};
  EXPECT_THAT(compared({invented_row("A/x")}, {fresh}).rows[0].notes,
              ElementsAre(HasSubstr("work -> rows, columns"), HasSubstr("1 -> 2 launches"),
                          HasSubstr("a new hidden transfer: 0 B -> 16.0 MB"),
                          HasSubstr("the error grew: 0 -> 1")));
}

TEST(Compare, RefusesAnotherDeviceAndAnIncompleteRun) {
  const std::array old{invented_run({invented_row("A/x")})};
  reports::CompareOptions allowing;
  allowing.allow_mismatch = true;
  for (const bool complete : {true, false}) {
    reports::NamedRun fresh = old[0];
    fresh.results.complete = complete;
    if (complete) fresh.results.environment.device.name = "Another";
    EXPECT_THROW(reports::compare(old, fresh, {}), UsageError);
    EXPECT_THAT(reports::compare(old, fresh, allowing).warnings, Contains(StartsWith("Mismatch")));
  }
}

TEST(Compare, EveryFormatShowsTheDifferencesAndKeepsTextPlain) {
  const std::array old{invented_run({invented_row("=A|<b>/x")})};
  reports::NamedRun fresh = invented_run({invented_row("=A|<b>/x", {2})});
  fresh.results.environment.device.driver_version = "2.0";
  fresh.results.settings.cold = true;
  const auto comparison = reports::compare(old, fresh, {});

  const std::string console = format_console(comparison);
  EXPECT_THAT(console, HasSubstr("device.driver_version: 1.2.3 -> 2.0\nDiffers  settings.cold"));
  EXPECT_THAT(console, HasSubstr("kernel 2.00x (2.00-2.00)"));
  for (const std::string& line : split(console, '\n')) EXPECT_LE(line.size(), 100);
  EXPECT_THAT(format_markdown(comparison), HasSubstr("| **regressed** | =A\\|&lt;b>/x | 1.83x"));
  EXPECT_THAT(format_csv(comparison), HasSubstr("\n'=A|<b>/x,regressed,kernel,2,"));
  EXPECT_THAT(format_csv(comparison, reports::Decimal::comma), HasSubstr(";kernel;2;1,99"));
  const auto json = nlohmann::json::parse(format_json(comparison));
  EXPECT_EQ(json["rows"][0]["verdict"], "regressed");
  EXPECT_LT(json["rows"][0]["phases"]["kernel"]["low"], 2);
  EXPECT_EQ(json["rows"][0]["phases"]["cpu"]["verdict"], "same");
}

}  // namespace
}  // namespace oclperf::test
