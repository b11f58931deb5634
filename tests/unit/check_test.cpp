// The comparators, on results whose faults are known.

#include <opencv2/core.hpp>

#include "harness/case/perftest.hpp"
#include "harness/check/bias.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(Near, SaysWhereHowManyAndByHowMuch) {
  const cv::Mat expected(10, 20, CV_8UC3, cv::Scalar::all(100));
  cv::Mat_<cv::Vec3b> actual = expected.clone();
  actual(0, 0)[0] = 101;
  EXPECT_TRUE(near(1)(actual, expected).passed());
  actual(2, 3)[0] = 98;
  actual(7, 5)[2] = 109;
  const oclperf::Verdict verdict = near(1)(actual, expected);
  EXPECT_EQ(verdict.accuracy, (Accuracy{"near", 9, 1}));
  EXPECT_EQ(verdict.failure,
            "2 of 600 elements are off by more than 1, in x=3..5 y=2..7; "
            "the worst, at x=5 y=7 channel 2, is 109 for 100, off by 9");
}

TEST(Near, NaNFailsEveryComparatorEvenAgainstItself) {
  cv::Mat_<float> image(4, 4, 1.0F);
  image(1, 1) = NAN;
  for (const Comparator<cv::Mat>& comparator : std::vector<Comparator<cv::Mat>>{
           near(1e9), near(1).outliers(1), relative(1), angles(180), similar(1)}) {
    EXPECT_FALSE(comparator(image, image, {}).passed());
  }
}

TEST(Outliers, AreBoundedInShareAndInSize) {
  const cv::Mat expected(10, 10, CV_8UC1, cv::Scalar(100));
  const Elementwise comparator = near(1).outliers(0.02, 20);
  cv::Mat_<uchar> actual = expected.clone();
  actual(0, 0) = actual(0, 1) = 120;
  EXPECT_TRUE(comparator(actual, expected).passed());
  actual(0, 1) = 121;
  EXPECT_THAT(comparator(actual, expected).failure, HasSubstr("may be off by 20 at most"));
  actual(0, 1) = actual(0, 2) = 102;
  EXPECT_THAT(comparator(actual, expected).failure, HasSubstr("3 pixels are outliers, 2 may be"));
}

TEST(Relative, ScalesWithTheExpectedValueDownToAFloor) {
  EXPECT_TRUE(relative(1e-3)(1000.9, 1000).passed());
  EXPECT_FALSE(relative(1e-3)(0.0010011, 0.001).passed());
  EXPECT_TRUE(relative(1e-3, 10)(0.009, 0).passed());
  EXPECT_FALSE(relative(1e-3, 10)(0.011, 0).passed());
}

TEST(RelativeToPeak, ScalesWithTheLargestExpectedValue) {
  const cv::Mat expected = (cv::Mat_<float>(1, 2) << -1000, 0);
  EXPECT_TRUE(relative_to_peak(1e-3)(expected + 0.9, expected).passed());
  EXPECT_FALSE(relative_to_peak(1e-3)(expected + 1.1, expected).passed());
}

TEST(Boxes, PairOffByOverlapInAnyOrder) {
  const Boxes expected{{0, 0, 100, 100}, {200, 0, 50, 50}};
  const auto failure = [&](const Boxes& actual) {
    return same_boxes(0.1)(actual, expected, {}).failure;
  };
  EXPECT_EQ(failure({{200, 0, 50, 50}, {5, 0, 100, 100}}), "");
  EXPECT_THAT(failure({{200, 0, 50, 50}, {6, 0, 100, 100}}), HasSubstr("by only 0.887"));
  EXPECT_THAT(failure({expected[0], expected[0]}), HasSubstr("50x50 at x=200 y=0 is missing"));
  EXPECT_THAT(failure({expected[0], expected[1], expected[1]}), HasSubstr("is extra"));
}

TEST(Tracks, GoByPositionAndStatus) {
  const Tracks expected{{{1, 1}, {2, 2}, {3, 3}, {4, 4}}, {1, 1, 1, 0}};
  const auto passes = [&](const Tracks& actual) {
    return same_tracks(0.5, 0.25)(actual, expected, {}).passed();
  };
  EXPECT_TRUE(passes({{{1.4F, 1}, {9, 2}, {3, 3}, {99, 99}}, {1, 1, 1, 0}}));
  EXPECT_FALSE(passes({{{1.6F, 1}, {9, 2}, {3, 3}, {4, 4}}, {1, 1, 1, 0}}));
  EXPECT_FALSE(passes({expected.points, {0, 1, 1, 1}}));
  EXPECT_FALSE(passes({{{NAN, 1}, {2, 2}, {3, 3}, {4, 4}}, expected.found}));
}

TEST(Extremes, MayLieAnywhereThatHoldsThem) {
  const std::vector<cv::Mat> images{cv::Mat_<uchar>({1, 4}, {1, 9, 1, 5})};
  const auto passes = [&](const Extremes& actual) {
    return same_extremes({0})(actual, {1, 9, {0, 0}, {1, 0}}, Inputs(images)).passed();
  };
  EXPECT_TRUE(passes({1, 9, {2, 0}, {1, 0}}));
  EXPECT_FALSE(passes({1, 9, {3, 0}, {1, 0}}));
  EXPECT_FALSE(passes({1, 9, {0, 0}, {4, 0}}));
  EXPECT_FALSE(passes({1, 5, {0, 0}, {3, 0}}));
}

TEST(Angles, WrapAround) {
  EXPECT_TRUE(angles(0.3)(359.9, 0.1).passed());
  EXPECT_FALSE(angles(0.3)(359.7, 0.1).passed());
  EXPECT_FALSE(angles(0.3)(180.1, 0.1).passed());
}

TEST(Similar, IsOneMinusTheCorrelation) {
  const cv::Mat a = (cv::Mat_<float>(1, 2) << 3, 4);
  const cv::Mat b = (cv::Mat_<float>(1, 2) << 4, 3);
  EXPECT_NEAR(similar(0)(a, b, {}).accuracy.error, 1 - 24.0 / 25, 1e-12);
  EXPECT_TRUE(similar(0)(a, a, {}).passed());
  EXPECT_FALSE(similar(0.5)(a * 0, a, {}).passed());
}

/// One query at 0, and descriptors at 1, -1, 2 and 3.
bool matches_pass(const std::vector<cv::DMatch>& actual, const std::vector<cv::DMatch>& expected,
                  std::optional<double> radius = {}) {
  const std::vector<cv::Mat> images{cv::Mat_<float>(1, 1, 0.0F), cv::Mat_<float>({1, -1, 2, 3})};
  return same_matches({0}, {1}, 1e-6, radius)({actual}, {expected}, Inputs(images)).passed();
}

TEST(Matches, GoByIndexAndDistanceWithTiesAllowed) {
  EXPECT_TRUE(matches_pass({{0, 0, 1}}, {{0, 0, 1}}));
  EXPECT_TRUE(matches_pass({{0, 1, 1}}, {{0, 0, 1}}));
  EXPECT_FALSE(matches_pass({{0, 2, 1}}, {{0, 0, 1}}));
  EXPECT_FALSE(matches_pass({{0, 0, 1.01F}}, {{0, 0, 1}}));
  EXPECT_FALSE(matches_pass({{0, 9, 1}}, {{0, 0, 1}}));
  EXPECT_FALSE(matches_pass({}, {{0, 0, 1}}));
  EXPECT_FALSE(matches_pass({{0, 0, 1}, {0, 0, 1}}, {{0, 0, 1}, {0, 1, 1}}));
}

TEST(Matches, OnlyOneOnTheRadiusMayBeMissing) {
  EXPECT_TRUE(matches_pass({{0, 0, 1}}, {{0, 0, 1}, {0, 2, 2}}, 2));
  EXPECT_FALSE(matches_pass({{0, 0, 1}}, {{0, 0, 1}, {0, 2, 2}}, 2.5));
}

TEST(Bias, IsNotTheOneRoundingOfAFlatArea) {
  cv::Mat_<uchar> expected(100, 1000, uchar{100});
  cv::RNG(1).fill(expected.colRange(0, 50), cv::RNG::UNIFORM, 0, 100);
  expected.col(999) = 0;
  cv::Mat_<uchar> actual = expected.clone();
  actual.setTo(101, expected == 100);
  EXPECT_EQ(find_bias(actual, expected), "");
  EXPECT_THAT(find_bias(expected + 1, expected), HasSubstr("a bias of +1.00"));
}

TEST(Bias, OnAGentleSlopeIsTruncationAndNotNoise) {
  for (const double slope : {0.05, -0.05}) {
    SCOPED_TRACE(slope);
    cv::Mat_<double> exact(200, 1000);
    exact.forEach(
        [&](double& value, const int* at) { value = 100 + 0.137 * at[0] + slope * at[1]; });
    cv::Mat_<double> noise(exact.size());
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, -0.4, 0.4);
    const auto rounded = [](const cv::Mat& values) { return cv::Mat_<uchar>(values); };
    EXPECT_EQ(find_bias(rounded(exact + noise), rounded(exact)), "");
    EXPECT_EQ(find_bias(rounded(exact - 0.1), rounded(exact)), "");
    EXPECT_THAT(find_bias(rounded(exact - 0.5), rounded(exact)), HasSubstr("does it truncate?"));
  }
}

}  // namespace
}  // namespace oclperf::test
