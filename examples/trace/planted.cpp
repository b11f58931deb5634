// A loop with one mistake of each kind that `oclperf trace` finds; each is named on its line.
// With the argument `clean` it is the loop without them. It needs OpenCV alone.

#include <iostream>
#include <opencv2/imgproc.hpp>
#include <string>

namespace {

constexpr int frames = 8;
const cv::Size half(160, 120);

double with_mistakes(const cv::UMat& frame) {
  cv::UMat grey, small, soft, mask;
  double sum = 0;
  for (int i = 0; i < frames; ++i) {
    cv::cvtColor(frame, grey, cv::COLOR_BGR2GRAY);
    cv::resize(grey, small, half, 0, 0, cv::INTER_LANCZOS4);  // fallback
    cv::GaussianBlur(grey, soft, {7, 7}, 2);                  // hidden_transfer allocates
    cv::threshold(soft, mask, 100, 255, cv::THRESH_BINARY);
    sum += mask.getMat(cv::ACCESS_READ).at<uchar>(0, 0);  // stall
    cv::UMat inverse;
    cv::bitwise_not(mask, inverse);  // allocates
  }
  cv::UMat column(60, 1, CV_32FC2, cv::Scalar(1, 0)), spectrum;
  cv::dft(column, spectrum);  // failed_build fallback
  return sum;
}

double clean(const cv::Mat& picture) {
  cv::UMat frame, grey, small, mask;
  cv::Mat result;
  for (int i = 0; i < frames; ++i) {
    picture.copyTo(frame);
    cv::cvtColor(frame, grey, cv::COLOR_BGR2GRAY);
    cv::resize(grey, small, half);
    cv::threshold(small, mask, 100, 255, cv::THRESH_BINARY);
    mask.copyTo(result);
  }
  return cv::countNonZero(mask);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  const cv::Mat picture(240, 320, CV_8UC3, cv::Scalar(90, 120, 150));
  cv::UMat frame;
  picture.copyTo(frame);
  const double result = mode == "clean" ? clean(picture) : with_mistakes(frame);
  std::cout << "result " << result << std::endl;
}
