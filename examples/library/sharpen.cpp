#include <iostream>
#include <oclperf/kernels.hpp>

namespace kernels = oclperf::kernels;

int main() {
  cv::Mat picture(480, 640, CV_8UC3, cv::Scalar::all(60));
  cv::circle(picture, {320, 240}, 100, cv::Scalar::all(180), cv::FILLED);

  cv::UMat frame;
  cv::UMat blurred;
  picture.copyTo(frame);
  kernels::GaussianBlur(frame, blurred, {9, 9}, 0);  // was cv::GaussianBlur
  cv::addWeighted(frame, 1.5, blurred, -0.5, 0, frame);

  const bool ours = kernels::last_path() == kernels::Path::native;
  std::cout << (ours ? "oclperf's kernel" : "OpenCV: " + kernels::last_reason()) << '\n'
            << "brightest: " << cv::norm(frame, cv::NORM_INF) << '\n';
}
