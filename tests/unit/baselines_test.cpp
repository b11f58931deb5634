// Several old runs: a step among them is no noise, and their drift is no slowdown.

#include <fmt/core.h>

#include <cmath>
#include <random>

#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using reports::Verdict;

/// A run a day. The first `moving` of its rows have kernels of these times; the last run is new.
std::vector<reports::NamedRun> daily_runs(const std::vector<double>& kernels, int rows,
                                          int moving) {
  std::vector<reports::NamedRun> runs;
  for (const double kernel : kernels) {
    reports::NamedRun& run = runs.emplace_back(invented_run({}));
    run.name = fmt::format("day{}", runs.size());
    run.results.date = fmt::format("2026-03-{:02}T02:00:00Z", runs.size());
    for (int i = 0; i < rows; ++i)
      run.results.rows.push_back(invented_row(std::to_string(i), {i < moving ? kernel : 1}));
  }
  return runs;
}

reports::Comparison last_against_rest(const std::vector<reports::NamedRun>& runs) {
  return reports::compare(std::span(runs).first(runs.size() - 1), runs.back(), {});
}

TEST(Baselines, ASlowdownAmongThemStillFailsAndIsNamed) {
  for (const auto& [rows, moving] : {std::pair(1, 1), {20, 1}, {20, 20}}) {
    for (const double slow : {1.1, 2.0, 14.0}) {
      auto runs = daily_runs({1, 1, slow, slow, slow}, rows, moving);
      std::swap(runs[0], runs[3]);  // their dates give the order
      const auto comparison = last_against_rest(runs);
      EXPECT_EQ(comparison.counts().at(Verdict::regressed), moving) << rows << " rows, " << slow;
      EXPECT_NEAR(comparison.rows[0].phase("kernel")->ratio, slow, 0.01);
      EXPECT_THAT(row_notes(comparison.rows[0]), HasSubstr("slower since day3"));
      EXPECT_THAT(comparison.warnings, testing::Contains(HasSubstr("drop the runs before")));
    }
    EXPECT_FALSE(last_against_rest(daily_runs({1, 2, 2}, rows, moving)).passes());
    EXPECT_FALSE(last_against_rest(daily_runs({1, 2, 1, 2}, rows, moving)).passes());
    EXPECT_TRUE(last_against_rest(daily_runs({1, 2, 2, 1}, rows, moving)).passes());
    EXPECT_TRUE(last_against_rest(daily_runs({2, 2, 2}, rows, moving)).passes());
  }
}

TEST(Baselines, AfterASpeedUpTheNewerLevelCounts) {
  EXPECT_EQ(last_against_rest(daily_runs({2, 2, 1, 1}, 1, 1)).rows[0].verdict, Verdict::same);
  EXPECT_EQ(last_against_rest(daily_runs({2, 2, 1, 2}, 1, 1)).rows[0].verdict, Verdict::regressed);
}

TEST(Baselines, ASlowdownShowsAmongRunsWithoutRounds) {
  auto runs = daily_runs({1, 14, 14}, 1, 1);
  for (reports::NamedRun& run : runs) {
    for (auto& entry : run.results.rows[0].phases) entry.second.rounds.clear();
  }
  EXPECT_FALSE(last_against_rest(runs).passes());
}

struct Drifting {
  const char* name;
  int baselines;
  int rows;
  double shared;  ///< the deviation of a factor on all rows of a run
  double own;     ///< and of one on each row
};

class DriftSimulation : public testing::TestWithParam<Drifting> {
 protected:
  reports::Comparison trial(double slowdown) {
    std::normal_distribution normal;
    std::vector<reports::NamedRun> runs;
    for (int run = 0; run <= GetParam().baselines; ++run) {
      const double shared = GetParam().shared * normal(random_);
      std::vector<Row> rows;
      for (int i = 0; i < GetParam().rows; ++i) {
        const double factor = std::exp(shared + GetParam().own * normal(random_));
        const double kernel = i == 0 && run == GetParam().baselines ? slowdown : 1;
        rows.push_back(invented_row(std::to_string(i), {kernel * factor, 0.2 * factor, 2 * factor},
                                    10, [&] { return std::exp(0.01 * normal(random_)); }));
      }
      runs.push_back(invented_run(std::move(rows)));
    }
    return last_against_rest(runs);
  }

 private:
  std::mt19937 random_{1};
};

TEST_P(DriftSimulation, RaisesFewFalseAlarmsAndCatchesTwiceTheTime) {
  int alarms = 0;
  int caught = 0;
  for (int i = 0; i < 200; ++i) alarms += trial(1).passes() ? 0 : 1;
  for (int i = 0; i < 50; ++i) {
    const reports::RowChange worst = trial(2).rows.front();
    caught += worst.id == "0" && worst.verdict == Verdict::regressed ? 1 : 0;
  }
  std::printf("%d false alarms in 200, %d caught of 50\n", alarms, caught);
  EXPECT_LE(alarms, 10);
  EXPECT_EQ(caught, 50);
}

INSTANTIATE_TEST_SUITE_P(
    ThreePercent, DriftSimulation,
    testing::Values(Drifting{"TwoShared", 2, 40, 0.03, 0}, Drifting{"ThreeShared", 3, 40, 0.03, 0},
                    Drifting{"TwoOwn", 2, 40, 0, 0.03}, Drifting{"ThreeOwn", 3, 40, 0, 0.03},
                    Drifting{"TwoBoth", 2, 40, 0.02, 0.02}, Drifting{"TwoOfOneRow", 2, 1, 0, 0.03},
                    Drifting{"TwoOfFiveRows", 2, 5, 0, 0.03}),
    [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace oclperf::test
