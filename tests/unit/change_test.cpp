// The statistics of a change: against known answers, and for both mistakes in seeded simulations.

#include "harness/stats/change.hpp"

#include <cmath>
#include <random>

#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

stats::Series exp_of(std::vector<double> logs, double step = 0) {
  for (double& each : logs) each = std::exp(each);
  return {logs, step};
}

TEST(Welch, MatchesAWorkedExample) {
  // Means 3 and 6, variances 2.5 and 10: the errors are 0.5 and 2, so df = 6.25 / (1/16 + 1).
  const auto change = stats::welch(std::array{exp_of({1, 2, 3, 4, 5})}, exp_of({2, 4, 6, 8, 10}));
  EXPECT_NEAR(change.log_ratio, 3, 1e-12);
  EXPECT_NEAR(change.standard_error, std::sqrt(2.5), 1e-12);
  EXPECT_NEAR(change.degrees_of_freedom, 100.0 / 17, 1e-12);
}

TEST(Welch, MatchesTheTableOfT) {
  // With 10 degrees of freedom, 5% lie above 1.8125, 1% above 2.7638 and 20% above 0.8791.
  const stats::Change change{0.18125, 0.1, 10};
  EXPECT_NEAR(change.p_above(1), 0.05, 1e-5);
  EXPECT_NEAR(change.p_below(1), 0.95, 1e-5);
  EXPECT_NEAR(change.p_above(std::exp(0.18125)), 0.5, 1e-9);
  EXPECT_NEAR(change.quantile(0.05), 1, 1e-5);
  EXPECT_NEAR(change.detectable(1.05, 0.01), 1.05 * std::exp(0.27638 + 0.08791), 1e-4);
}

TEST(Welch, OneTickOfTheTimerIsNoCertainty) {
  const auto change = stats::welch(std::array{stats::Series{{4, 4, 4}, 1}}, {{5, 5, 5}, 1});
  EXPECT_NEAR(change.standard_error, std::sqrt((1 / 16.0 + 1 / 25.0) / 12 / 3), 1e-12);
}

TEST(Welch, DriftBetweenOldRunsIsNoise) {
  const auto low = exp_of({0, 0.01, 0, 0.01});
  const auto high = exp_of({0.2, 0.21, 0.2, 0.21});
  EXPECT_LT(stats::welch(std::array{low, low}, high).p_above(1.05), 1e-4);
  EXPECT_GT(stats::welch(std::array{low, high}, high).p_above(1.05), 0.3);
}

TEST(Welch, DriftHasTheDegreesOfFreedomOfTheRuns) {
  const auto level = [](double at) { return exp_of({at, at + 1e-4, at, at + 1e-4}); };
  EXPECT_NEAR(
      stats::welch(std::array{level(0), level(0.03), level(0.01)}, level(0)).degrees_of_freedom, 2,
      0.3);
}

TEST(Holm, StepsDownAndStopsAtTheFirstNotRejected) {
  // The levels are 0.0125, 0.0167, 0.025 and 0.05.
  EXPECT_THAT(stats::holm(std::array{0.04, 0.015, 0.03, 0.005}, 0.05),
              ElementsAre(false, true, false, true));
  EXPECT_THAT(stats::holm(std::array{0.05, 0.025}, 0.05), ElementsAre(true, true));
}

/// Kernels take 1 ms, so a timer's step is its share of that.
struct Kind {
  const char* name;
  std::function<double(std::mt19937&)> draw;
  double slowdown;  ///< that must be caught
  int step_ns = 0;
};

double normal(std::mt19937& random) { return std::normal_distribution()(random); }

const std::array kinds{
    Kind{"Normal", [](auto& random) { return std::exp(0.01 * normal(random)); }, 1.1},
    Kind{"Wide", [](auto& random) { return std::exp(0.15 * normal(random)); }, 2},
    Kind{"HeavyTailed",
         [](auto& random) { return std::exp(0.02 * std::student_t_distribution(3.0)(random)); },
         1.5},
    Kind{"TwoHumped",
         [](auto& random) {
           return (random() % 2 == 0 ? 1 : 1.3) * std::exp(0.01 * normal(random));
         },
         2},
    Kind{"Quantised", [](auto& random) { return std::round(5.5 + 0.2 * normal(random)) / 5; }, 2,
         200000}};

class Simulation : public testing::TestWithParam<Kind> {
 protected:
  /// 100 rows against themselves, but for the first one's kernel.
  reports::Comparison trial(double slowdown) {
    std::array<reports::NamedRun, 2> runs{invented_run({}), invented_run({})};
    for (std::size_t side = 0; side < 2; ++side) {
      Results& results = runs.at(side).results;
      results.environment.device.timer_resolution_ns = GetParam().step_ns;
      for (int i = 0; i < 100; ++i) {
        results.rows.push_back(invented_row(std::to_string(i), {i == 0 && side == 1 ? slowdown : 1},
                                            10, [&] { return GetParam().draw(random_); }));
      }
    }
    return reports::compare({runs.data(), 1}, runs[1], {});
  }

 private:
  std::mt19937 random_{1};
};

TEST_P(Simulation, RaisesFewFalseAlarms) {
  int alarms = 0;
  for (int i = 0; i < 100; ++i) alarms += trial(1).passes() ? 0 : 1;
  EXPECT_LE(alarms, 5);
}

TEST_P(Simulation, CatchesOneSlowKernel) {
  int caught = 0;
  for (int i = 0; i < 100; ++i) {
    const reports::RowChange worst = trial(GetParam().slowdown).rows.front();
    caught += worst.id == "0" && worst.verdict == reports::Verdict::regressed ? 1 : 0;
  }
  EXPECT_GE(caught, 95);
}

INSTANTIATE_TEST_SUITE_P(Noise, Simulation, testing::ValuesIn(kinds),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace oclperf::test
