// The input patterns, and .npy files.

#include "harness/case/patterns.hpp"

#include <opencv2/core.hpp>

#include "harness/case/image_files.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

cv::Mat patterned(InputPattern pattern, int type, Domain domain = {}) {
  cv::Mat image(100, 120, type);
  fill_with_pattern(image, pattern, domain, 2);
  return image.reshape(1);
}

std::pair<double, double> ends_of(const cv::Mat& image) {
  std::pair<double, double> ends;
  cv::minMaxIdx(image, &ends.first, &ends.second);
  return ends;
}

TEST(InputPatterns, HaveTheValuesThatTheirNamesSay) {
  using Ends = std::pair<double, double>;
  EXPECT_EQ(ends_of(patterned(InputPattern::full, CV_8UC3)), Ends(0, 255));
  EXPECT_EQ(ends_of(patterned(InputPattern::zeros, CV_16SC1)), Ends(0, 0));
  EXPECT_EQ(ends_of(patterned(InputPattern::white, CV_16UC1)), Ends(65535, 65535));
  EXPECT_EQ(ends_of(patterned(InputPattern::low_contrast, CV_8UC1)), Ends(120, 123));
  EXPECT_EQ(ends_of(patterned(InputPattern::ramp, CV_32SC1)), Ends(INT_MIN, INT_MAX));
  EXPECT_EQ(ends_of(patterned(InputPattern::steps, CV_32FC1)), Ends(-1e4, 1e4));
  EXPECT_EQ(cv::countNonZero(patterned(InputPattern::impulse, CV_8UC1)), 1);
  const cv::Mat checker = patterned(InputPattern::checker, CV_8UC1);
  EXPECT_EQ(cv::countNonZero(checker.colRange(1, 120) == checker.colRange(0, 119)), 0);
}

TEST(InputPatterns, FloatsHaveBothSignsInEveryDecade) {
  const cv::Mat full = patterned(InputPattern::full, CV_32FC1);
  for (const double sign : {-1, 1}) {
    for (double size = 1e-3; size < 2e3; size *= 10)
      EXPECT_GT(cv::countNonZero((sign * full >= size) & (sign * full < 10 * size)), 200)
          << sign * size;
  }
}

TEST(InputPatterns, StayInTheDomain) {
  for (int i = 1; i <= static_cast<int>(InputPattern::faint); ++i) {
    for (const int type : {CV_8UC1, CV_16SC2, CV_64FC1}) {
      const auto [low, high] = ends_of(patterned(static_cast<InputPattern>(i), type, {0.5, 87.5}));
      EXPECT_GE(low, 0.5) << i;
      EXPECT_LE(high, 87.5) << i;
    }
  }
}

cv::Mat npy_of(const std::string& header, const std::string& data) {
  const Folder folder;
  write_file(folder / "a.npy", std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) +
                                   '\0' + header + data);
  return read_npy(folder / "a.npy");
}

TEST(Npy, ReadsWhatItWritesInEveryType) {
  const Folder folder;
  for (int depth = CV_8U; depth <= CV_64F; ++depth) {
    const cv::Mat image = patterned(InputPattern::full, depth).reshape(1 + depth % 4);
    write_npy(folder / "a", image.colRange(1, 9));
    const cv::Mat read = read_image_file(folder / "a");
    ASSERT_EQ(read.type(), image.type());
    EXPECT_EQ(cv::norm(read, image.colRange(1, 9), cv::NORM_INF), 0);
  }
}

TEST(Npy, ReadsEitherByteOrderAndFortransAndRefusesTheRest) {
  const cv::Mat_<ushort> turned =
      npy_of("{'descr': '>u2', 'fortran_order': True, 'shape': (2, 2), }", "\1\1\1\2\1\3\1\4");
  EXPECT_THAT(std::vector(turned.begin(), turned.end()), ElementsAre(0x101, 0x103, 0x102, 0x104));
  for (const auto& [header, message] : std::vector<std::pair<std::string, std::string>>{
           {"{'descr': '<i8', 'fortran_order': False, 'shape': (1,)}",
            "its dtype is '<i8': convert it"},
           {"{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3)}",
            "8 bytes of data, and its shape needs 9"},
           {"{'descr': '|u1', 'fortran_order': False, 'shape': (1, 1, 8)}",
            "its shape is (1, 1, 8)"},
           {"{'descr': '|u1', 'fortran_order': False, 'shape': (99999999999999999999, 8)}",
            "its shape is"},
           {"{'descr': [('a', '|u1')], 'fortran_order': False, 'shape': (8,)}",
            "no plain 'descr'"}}) {
    EXPECT_THAT([text = header] { npy_of(text, "12345678"); },
                testing::ThrowsMessage<UsageError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace oclperf::test
