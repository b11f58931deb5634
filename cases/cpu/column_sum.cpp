#include "cases/cpu/column_sum.hpp"

#include <opencv2/core.hpp>

#include "cases/cpu/vectorised.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::cpu_kernels {
namespace {

VECTORISED void sum_columns(const cv::Mat& src, cv::Mat& dst, int first, int count) {
  std::copy_n(src.ptr<float>(0) + first, count, dst.ptr<float>(0) + first);
  for (int y = 1; y < src.rows; ++y) {
    const float* value = src.ptr<float>(y) + first;
    const float* above = dst.ptr<float>(y - 1) + first;
    float* sum = dst.ptr<float>(y) + first;
    for (int i = 0; i < count; ++i) sum[i] = above[i] + value[i];
  }
}

}  // namespace

void column_sum(const cv::Mat& src, cv::Mat dst) {
  if (src.depth() != CV_32F) throw Unsupported("the column sum takes 32F");
  // One strip a thread, of whole cache lines: the wider, the better it is prefetched.
  const int width = src.cols * src.channels();
  const int strip = cv::divUp(width, 16 * cv::getNumThreads()) * 16;
  cv::parallel_for_(cv::Range(0, cv::divUp(width, strip)), [&](const cv::Range& strips) {
    const int first = strips.start * strip;
    sum_columns(src, dst, first, std::min(strips.end * strip, width) - first);
  });
}

}  // namespace oclperf::cpu_kernels
