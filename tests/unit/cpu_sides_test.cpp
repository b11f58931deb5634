// The CPU sides that we wrote, against their definitions spelled out plainly.

#include <opencv2/imgproc.hpp>

#include "cases/cpu/column_sum.hpp"
#include "cases/cpu/magnitude_sqr.hpp"
#include "cases/cpu/mean_shift.hpp"
#include "tests/support/every_case.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using Mode = cv::Vec<int, 5>;  // x, y and three channels

Mode mode_at(const cv::Mat& image, int x, int y) {
  const auto& pixel = image.at<cv::Vec4b>(y, x);
  return {x, y, pixel[0], pixel[1], pixel[2]};
}

int colour_distance(const Mode& a, const Mode& b) {
  const Mode d = a - b;
  return d[2] * d[2] + d[3] * d[3] + d[4] * d[4];
}

Mode shifted_by_definition(const cv::Mat& image, Mode mode, int sp, int sr) {
  for (int step = 0; step < 5; ++step) {
    Mode sum;
    int count = 0;
    for (int y = std::max(mode[1] - sp, 0); y <= std::min(mode[1] + sp, image.rows - 1); ++y) {
      for (int x = std::max(mode[0] - sp, 0); x <= std::min(mode[0] + sp, image.cols - 1); ++x) {
        if (colour_distance(mode_at(image, x, y), mode) > sr * sr) continue;
        sum += mode_at(image, x, y);
        ++count;
      }
    }
    if (count == 0) break;
    const Mode last = mode;
    for (int i = 0; i < 5; ++i) mode[i] = sum[i] / count;
    const int moved = std::abs(mode[0] - last[0]) + std::abs(mode[1] - last[1]);
    if (moved == 0 || moved + colour_distance(mode, last) <= 1) break;
  }
  return mode;
}

TEST(CpuSides, MeanShiftFollowsItsDefinition) {
  cv::Mat picture;
  cv::cvtColor(sample_assets().sample("aloeL.jpg"), picture, cv::COLOR_BGR2BGRA);
  for (const auto& [width, sp, sr] : {std::tuple(61, 5, 6), {5, 5, 20}, {40, 9, 40}}) {
    const cv::Mat src = picture(cv::Rect(600, 500, width, 37));
    cv::Mat_<cv::Vec4b> dst(src.size());
    cv::Mat_<cv::Vec2s> ends(src.size());
    cpu_kernels::mean_shift(src, dst, ends, {sp, sr});
    int moved = 0;
    for (int y = 0; y < src.rows; ++y) {
      for (int x = 0; x < src.cols; ++x) {
        const Mode end = shifted_by_definition(src, mode_at(src, x, y), sp, sr);
        ASSERT_EQ(cv::Vec4i(dst(y, x)), cv::Vec4i(end[2], end[3], end[4], 255));
        ASSERT_EQ(cv::Vec2i(ends(y, x)), cv::Vec2i(end[0], end[1]));
        moved += end[0] != x || end[1] != y ? 1 : 0;
      }
    }
    EXPECT_GT(moved, src.total() / 2);
  }
}

TEST(CpuSides, ColumnSumAndMagnitudeSqrAreExactOnWholeNumbers) {
  cv::Mat bytes(23, 101, CV_8UC1);
  cv::randu(bytes, 0, 256);
  const cv::Mat_<float> x = bytes;
  const cv::Mat_<float> y = 300 - x;
  cv::Mat_<float> sums(x.size());
  cv::Mat_<float> squares(x.size());
  cpu_kernels::column_sum(x, sums);
  cpu_kernels::magnitude_sqr(x, y, squares);
  x.forEach([&](float value, const int* at) {
    EXPECT_EQ(sums(at), cv::sum(x(cv::Rect(at[1], 0, 1, at[0] + 1)))[0]);
    EXPECT_EQ(squares(at), value * value + y(at) * y(at));
  });
}

}  // namespace
}  // namespace oclperf::test
