// Statistics, the stopping rule and the estimate of the time left, on invented samples.

#include "harness/measure/stopping.hpp"
#include "harness/run/progress.hpp"
#include "harness/stats/descriptive.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using Samples = std::vector<double>;

TEST(Statistics, GiveKnownAnswers) {
  EXPECT_EQ(stats::median(Samples{9, 1, 2}), 2);
  EXPECT_EQ(stats::median(Samples{9, 1, 2, 4}), 3);
  EXPECT_DOUBLE_EQ(stats::standard_deviation(Samples{1, 3, 5}), 2);
  EXPECT_EQ(stats::standard_deviation(Samples{1}), 0);
  EXPECT_DOUBLE_EQ(stats::geometric_mean(Samples{0.5, 8}), 2);
}

TEST(StoppingRule, StopsOnPrecisionDespiteOneStall) {
  const StoppingRule rule{0, 20};
  Samples steady(9, 1.0);
  EXPECT_FALSE(rule.enough(steady, 0));
  steady.push_back(50);
  EXPECT_TRUE(rule.enough(steady, 0));
}

TEST(StoppingRule, NoisySamplesGoOnUntilTheBudgetIsSpent) {
  const StoppingRule rule{0, 20};
  const Samples noisy{1, 2, 3, 4, 5, 1, 2, 3, 4, 5};
  EXPECT_FALSE(rule.enough(noisy, 19));
  EXPECT_TRUE(rule.enough(noisy, 20));
  EXPECT_FALSE(rule.enough(Samples{30}, 30));
  EXPECT_TRUE(rule.enough(Samples{100}, 100));
}

TEST(StoppingRule, AFixedCountOverridesBoth) {
  const StoppingRule rule{11, 20};
  EXPECT_FALSE(rule.enough(Samples(10, 1.0), 1e6));
  EXPECT_TRUE(rule.enough(Samples(11, 1.0), 0));
}

TEST(TimeLeft, FollowsEachRowsLastTime) {
  TimeLeft left(2, 3);
  EXPECT_LT(left.seconds(), 0);
  left.add("a", 1, 4, true);
  EXPECT_DOUBLE_EQ(left.seconds(), 5 * 4);
  left.add("b", 1, 10, false);
  EXPECT_DOUBLE_EQ(left.seconds(), 2 * 4);
  left.add("a", 2, 1, true);
  EXPECT_DOUBLE_EQ(left.seconds(), 1);
}

}  // namespace
}  // namespace oclperf::test
