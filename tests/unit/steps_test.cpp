// Step detection on simulated nights, checked for both mistakes: a false step, and a missed one.

#include "harness/stats/steps.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

namespace oclperf::test {
namespace {

using stats::NightlyTimes;
using testing::IsEmpty;

/// Standard deviations, as shares of the time.
struct NightlyNoise {
  double own = 0.01;
  double shared = 0;  ///< of a factor on all rows, drawn anew each night
  double walk = 0;    ///< of the nightly change in such a factor
  bool heavy_tails = false;
};

std::vector<NightlyTimes> simulated_nights(std::mt19937& random, const NightlyNoise& noise,
                                           std::size_t rows = 40, std::size_t nights = 30) {
  std::normal_distribution normal;
  std::student_t_distribution heavy(3.0);
  std::vector<NightlyTimes> family(rows);
  double walk = 0;
  for (std::size_t night = 0; night < nights; ++night) {
    walk += noise.walk * normal(random);
    const double shared = walk + noise.shared * normal(random);
    for (NightlyTimes& times : family) {
      const double own = noise.heavy_tails ? heavy(random) / std::sqrt(3) : normal(random);
      times.push_back(std::exp(shared + noise.own * own));
    }
  }
  return family;
}

void scale_from(NightlyTimes& times, std::size_t night, double ratio) {
  for (double& ms : std::span(times).subspan(night)) ms *= ratio;
}

/// Each a row and a night.
using StepPlaces = std::set<std::pair<std::size_t, std::size_t>>;

StepPlaces places_in(const std::vector<NightlyTimes>& family) {
  StepPlaces places;
  const auto fits = stats::find_steps(family, {});
  for (std::size_t row = 0; row < fits.size(); ++row) {
    for (const stats::Shift& step : fits[row].steps) places.emplace(row, step.to);
  }
  return places;
}

/// Of 200 histories with four steps of 12%, those in which a step is missed, misdated or invented.
int wrong_histories(const NightlyNoise& noise, bool count_invented = true) {
  int wrong = 0;
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    auto family = simulated_nights(random, noise);
    StepPlaces planted;
    for (std::size_t row = 0; row < 4; ++row) {
      const std::size_t night = 3 + random() % 25;
      scale_from(family[row], night, row == 0 ? 1 / 1.12 : 1.12);
      planted.emplace(row, night);
    }
    const StepPlaces found = places_in(family);
    wrong += (count_invented ? found == planted : std::ranges::includes(found, planted)) ? 0 : 1;
  }
  return wrong;
}

TEST(Steps, AreAllFoundOnTheirNightsAndNoneInvented) { EXPECT_EQ(wrong_histories({}), 0); }

TEST(Steps, ShowThroughNoiseThatAllRowsShare) {
  EXPECT_LE(wrong_histories({.shared = 0.03}), 2);
  // A level that wanders does move by the threshold at times, and that is then a step too.
  EXPECT_LE(wrong_histories({.walk = 0.01}, false), 10);
}

TEST(Steps, ShowThroughHeavyTails) { EXPECT_LE(wrong_histories({.heavy_tails = true}), 10); }

TEST(Steps, AreCorrectedForTheNumberOfRows) {
  int alarms = 0;
  for (int seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    alarms += places_in(simulated_nights(random, {.own = 0.1}, 200)).empty() ? 0 : 1;
  }
  EXPECT_LE(alarms, 2);
}

TEST(Steps, ThatAllRowsTakeAreNoNightEffect) {
  std::mt19937 random(1);
  auto family = simulated_nights(random, {.shared = 0.01});
  for (NightlyTimes& times : family) scale_from(times, 11, 1.12);
  for (const stats::StepFit& fit : stats::find_steps(family, {})) {
    ASSERT_EQ(fit.steps.size(), 1);
    EXPECT_EQ(fit.steps[0].to, 11);
    EXPECT_NEAR(fit.steps[0].after / fit.steps[0].before, 1.12, 0.025);
  }
}

TEST(Steps, MayComeSeveralToARowAndAcrossAGap) {
  std::mt19937 random(2);
  auto family = simulated_nights(random, {});
  scale_from(family[0], 8, 1.12);
  scale_from(family[0], 14, 1 / 1.12);
  scale_from(family[1], 10, 1.12);
  scale_from(family[1], 20, 1.12);
  scale_from(family[2], 10, 2);
  family[2][10] = 0;
  family[2][11] = NAN;
  scale_from(family[3], 28, 1.12);
  scale_from(family[4], 15, 1.03);
  EXPECT_EQ(places_in(family), (StepPlaces{{0, 8}, {0, 14}, {1, 10}, {1, 20}, {2, 12}, {3, 28}}));
}

TEST(Steps, OneOutlierIsNoneAndOnTheLastNightIsUnconfirmed) {
  for (const std::size_t rows_hit : {1, 40}) {
    for (std::size_t night = 0; night < 30; ++night) {
      std::mt19937 random(night);
      auto family = simulated_nights(random, {});
      for (std::size_t row = 0; row < rows_hit; ++row) family[row][night] *= night % 2 ? 1.12 : 10;
      const auto fits = stats::find_steps(family, {});
      for (std::size_t row = 0; row < fits.size(); ++row) {
        EXPECT_THAT(fits[row].steps, IsEmpty()) << night;
        EXPECT_EQ(fits[row].unconfirmed.has_value(), night == 29 && row < rows_hit) << night;
      }
    }
  }
}

TEST(Steps, ARampIsADrift) {
  std::mt19937 random(3);
  auto family = simulated_nights(random, {});
  for (std::size_t night = 1; night < 30; ++night) scale_from(family[0], night, 1.01);
  const auto fits = stats::find_steps(family, {});
  EXPECT_THAT(fits[0].steps, IsEmpty());
  ASSERT_EQ(fits[0].drifts.size(), 1);
  EXPECT_NEAR(fits[0].drifts[0].after / fits[0].drifts[0].before, 1.26, 0.04);
  EXPECT_THAT(fits[1].drifts, IsEmpty());
}

TEST(Steps, NeedFourNightsButNoNoise) {
  EXPECT_EQ(places_in({{1, 1, 2, 2}}), (StepPlaces{{0, 2}}));
  EXPECT_THAT(places_in({{1, 2, 2}, {0, 0, 0}, {0, 1, 0}}), IsEmpty());
  EXPECT_THAT(places_in({{5, 5, 6, 5, 5, 5, 6, 6, 5, 5, 6, 5, 5, 5}}), IsEmpty());
}

}  // namespace
}  // namespace oclperf::test
