// A 1080p pipeline, for measuring what `oclperf trace` costs: oclperf_frames FRAMES [resident]
// Each frame goes from host to host, unless it is `resident`. It prints a frame's milliseconds.

#include <chrono>
#include <iostream>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  const int frames = std::stoi(arguments.at(1));
  const bool resident = argc > 2;
  cv::Mat picture(1080, 1920, CV_8UC3);
  cv::randu(picture, 0, 256);
  cv::Mat result;
  cv::UMat frame;
  cv::UMat grey;
  cv::UMat soft;
  cv::UMat small;
  cv::UMat mask;
  auto start = std::chrono::steady_clock::now();
  for (int i = -20; i < frames; ++i) {
    if (i == 0) start = std::chrono::steady_clock::now();
    if (i < 0 || !resident) picture.copyTo(frame);
    cv::cvtColor(frame, grey, cv::COLOR_BGR2GRAY);
    cv::blur(grey, soft, {5, 5});
    cv::resize(soft, small, {1280, 720});
    cv::threshold(small, mask, 127, 255, cv::THRESH_BINARY);
    resident ? cv::ocl::finish() : mask.copyTo(result);
  }
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::cout << taken.count() / frames << '\n';
}
