#include "cases/cpu/magnitude_sqr.hpp"

#include <opencv2/core.hpp>

#include "cases/cpu/vectorised.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::cpu_kernels {
namespace {

VECTORISED void square_and_add(const float* x, const float* y, float* result, int count) {
  for (int i = 0; i < count; ++i) result[i] = x[i] * x[i] + y[i] * y[i];
}

}  // namespace

void magnitude_sqr(const cv::Mat& x, const cv::Mat& y, cv::Mat dst) {
  if (x.depth() != CV_32F) throw Unsupported("the squared magnitude takes 32F");
  cv::parallel_for_(cv::Range(0, x.rows), [&](const cv::Range& rows) {
    for (int row = rows.start; row < rows.end; ++row) {
      square_and_add(x.ptr<float>(row), y.ptr<float>(row), dst.ptr<float>(row),
                     x.cols * x.channels());
    }
  });
}

}  // namespace oclperf::cpu_kernels
