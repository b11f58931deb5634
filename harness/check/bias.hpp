// Rounding errs both ways. An error that leans one way is a mistake, however small.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace oclperf {

/// Names the first channel of an integer image whose mean signed error is more than rounding gives.
/// Empty if there is none, and for floats.
std::string find_bias(const cv::Mat& actual, const cv::Mat& expected);

}  // namespace oclperf
