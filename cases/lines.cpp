// Hough's transforms.

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// Three rows and three columns at random, each over six tenths of the image or more. The rows lie
/// left of the columns, so that no two meet.
void ruled(cv::Mat& image, const Source& source) {
  cv::RNG random(source.seed);
  image = 0;
  const auto [width, height] = std::pair(image.cols, image.rows);
  for (int i = 0; i < 3; ++i) {
    const int y = height * (4 * i + 1) / 13 + random.uniform(0, height / 8 + 1);
    const int x = width * (23 + 3 * i) / 32 + random.uniform(0, width / 32 + 1);
    cv::line(image, {width / 16, y}, {width * 21 / 32 + random.uniform(0, width / 32 + 1), y}, 255);
    cv::line(image, {x, height / 8}, {x, height * 3 / 4 + random.uniform(0, height / 8 + 1)}, 255);
  }
}

/// OpenCV's kernels run only if the lines go to a UMat.
template <class Line, class Matrix>
std::vector<Line> on_host(const Matrix& lines) {
  std::vector<Line> list;
  cv::Mat column;
  lines.copyTo(column);  // from a UMat straight to a vector, OpenCV 4.6 writes beyond its end
  if (!column.empty()) column.copyTo(list);
  return list;
}

/// A line gives the next degree up to 57 votes. With a threshold above that, none is a near tie.
Axis ruled_sizes() { return picture_sizes().edge("131x137", "257x131", "332x203"); }

int half_side(const Test& test) { return std::min(test.size().width, test.size().height) / 2; }

PERFTEST(HoughLines, family::features, ruled_sizes(), types(CV_8UC1)) {
  auto src = test.input(ruled);
  auto found =
      test.result<Features>(same_features(1e-3, 0));  // the same cell of the table of votes
  test.opencv([=, votes = half_side(test)](auto& m) {
    std::remove_reference_t<decltype(m[src])> lines;
    cv::HoughLines(m[src], lines, 1, CV_PI / 180, votes);
    for (const cv::Vec2f& line : on_host<cv::Vec2f>(lines))
      m[found].push_back({cv::Vec4f(line[0], line[1])});
  });
}

PERFTEST(HoughLinesP, family::features, ruled_sizes(), types(CV_8UC1)) {
  auto src = test.input(ruled);
  auto found = test.result<Features>(same_features(0, 0));
  test.opencv([=, votes = half_side(test)](auto& m) {
    std::remove_reference_t<decltype(m[src])> lines;
    cv::HoughLinesP(m[src], lines, 1, CV_PI / 180, votes, votes, 2);
    for (const cv::Vec4i& line : on_host<cv::Vec4i>(lines)) {
      const auto [from, to] = std::minmax({std::pair(line[0], line[1]), {line[2], line[3]}});
      m[found].push_back({cv::Vec4i(from.first, from.second, to.first, to.second)});
    }
  });
}

}  // namespace
}  // namespace oclperf
