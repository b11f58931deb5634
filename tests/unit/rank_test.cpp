// Rankings of invented runs, whose right answer is known.

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "harness/support/errors.hpp"
#include "reports/rank/formats.hpp"
#include "tests/support/invented.hpp"

namespace oclperf::test {
namespace {

/// Its filter takes `filter_ms` in the `gpu` phase, and its sum `sum_ms`.
reports::NamedRun card(const std::string& label, double filter_ms, double sum_ms,
                       const Noise& noise = faint_noise()) {
  reports::NamedRun run = invented_run({invented_row("Blur/opencv", {filter_ms, 0}, 5, noise),
                                        invented_row("Add/opencv", {sum_ms, 0}, 5, noise)});
  run.results.label = label;
  run.results.environment.device.name = "device " + label;
  run.results.rows[0].family = "filters";
  run.results.rows[1].family = "arithmetic";
  return run;
}

reports::Ranking ranked(const std::vector<reports::NamedRun>& runs,
                        const reports::RankOptions& options = {}) {
  return reports::rank(runs, options);
}

TEST(Rank, IsByTheGeometricMeanInAnyOrder) {
  for (const auto& runs :
       {std::vector{card("slow", 8, 8), card("fast", 1, 4), card("mid", 2, 8)},
        std::vector{card("fast", 1, 4), card("mid", 2, 8), card("slow", 8, 8)}}) {
    const auto json = nlohmann::json::parse(reports::format_json(ranked(runs)))["ranking"];
    EXPECT_EQ(json[0]["label"], "fast");
    EXPECT_EQ(json[0]["device"], "device fast");
    EXPECT_NEAR(json[0]["speed"], 4, 0.01);
    EXPECT_NEAR(json[1]["speed"], 2, 0.01);
    EXPECT_EQ(json[2]["speed"], 1);
    EXPECT_NEAR(json[0]["families"]["filters"]["speed"], 8, 0.02);
    EXPECT_NEAR(json[0]["families"]["arithmetic"]["speed"], 2, 0.01);
    EXPECT_NEAR(json[0]["phases"]["gpu_total"]["speed"], 10 / std::sqrt(3 * 6), 0.01);
  }
}

TEST(Rank, GainsNoRunAnythingForARowThatItFailed) {
  std::vector runs{card("wrong", 2, 0.001), card("right", 1, 100), card("short", 3, 1)};
  runs[0].results.rows[1].status = Status::inaccurate;
  runs[2].results.rows.pop_back();
  const reports::Ranking ranking = ranked(runs);
  EXPECT_EQ(ranking.runs[0].label, "right");
  EXPECT_THAT(ranking.shared_ids, testing::ElementsAre("Blur/opencv"));
  EXPECT_THAT(reports::format_console(ranking),
              testing::AllOf(testing::HasSubstr("2: wrong: inaccurate in 1 row (Add)"),
                             testing::HasSubstr("3: short: not run in 1 row (Add)")));
}

TEST(Rank, LeavesOutRowsWithOtherInputsAndThoseNotSelected) {
  std::vector runs{card("a", 1, 9), card("b", 2, 1)};
  EXPECT_EQ(ranked(runs).runs[0].label, "b");
  EXPECT_EQ(ranked(runs, {.filters = {"blur"}}).runs[0].label, "a");
  runs[0].results.rows[1].fingerprint = "one";
  runs[1].results.rows[1].fingerprint = "another";
  EXPECT_EQ(ranked(runs).runs[0].label, "a");
  EXPECT_THAT(ranked(runs).warnings, testing::Contains(testing::HasSubstr("other inputs")));
  EXPECT_THROW(ranked(runs, {.filters = {"Add"}}), UsageError);
}

TEST(Rank, RarelyNamesAWinnerAmongEquals) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> spread(0, 0.1);
  const Noise noise = [&] { return spread(random); };
  int named = 0;
  for (int trial = 0; trial < 200; ++trial)
    named += ranked({card("a", 1, 1, noise), card("b", 1, 1, noise)}).runs[0].clear_of_next ? 1 : 0;
  EXPECT_LE(named, 20);
  EXPECT_TRUE(ranked({card("a", 1, 1, noise), card("b", 2, 2, noise)}).runs[0].clear_of_next);
}

TEST(Rank, WarnsThatTheHostsDiffer) {
  std::vector runs{card("a", 1, 1), card("b", 2, 2)};
  EXPECT_THAT(ranked(runs).warnings, testing::IsEmpty());
  runs[1].results.rows[0] = invented_row("Blur/opencv", {.cpu = 40});
  EXPECT_THAT(ranked(runs).warnings, testing::ElementsAre(testing::HasSubstr("by 2.00x")));
  EXPECT_THAT(ranked(runs, {.phase = phase::kernel}).warnings, testing::IsEmpty());
}

TEST(Rank, GivesSpeedForTheMoneyAndAWatt) {
  std::vector runs{card("Big=one", 1, 1), card("small", 2, 2), card("free", 4, 4)};
  for (Row& row : runs[0].results.rows) row.gpu_joules = 0.4;  // in 1 ms
  const reports::Ranking ranking = ranked(runs, {.prices = {"big=one=1000", "small = 99,5"}});
  EXPECT_NEAR(ranking.runs[0].speed_per_price().value(), 4.0 / 1000, 1e-5);
  EXPECT_NEAR(ranking.runs[1].speed_per_price().value(), 2 / 99.5, 1e-4);
  EXPECT_NEAR(ranking.runs[0].speed_per_watt().value(), 4.0 / 400, 1e-4);
  EXPECT_FALSE(ranking.runs[2].speed_per_price() || ranking.runs[1].speed_per_watt());
  for (const char* bad :
       {"small", "small=0", "small=-1", "small=nan", "small=1,299", "small=$5", "tiny=5"})
    EXPECT_THROW(ranked(runs, {.prices = {bad}}), UsageError) << bad;
}

}  // namespace
}  // namespace oclperf::test
