// oclperf's OpenCL kernels, as stand-ins for the OpenCV functions of the same names.
//
// Each takes OpenCV's arguments, and gives its result and its exceptions. A call that has no kernel
// here goes to OpenCV's own function. Any thread may call them, with its own OpenCL context and
// queue. docs/library.md lists the arguments that each has a kernel for.
#pragma once

#include <cstddef>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

namespace oclperf {
namespace kernels {

// Filters

void blur(cv::InputArray src, cv::OutputArray dst, cv::Size ksize,
          cv::Point anchor = cv::Point(-1, -1), int borderType = cv::BORDER_DEFAULT);
void GaussianBlur(cv::InputArray src, cv::OutputArray dst, cv::Size ksize, double sigmaX,
                  double sigmaY = 0, int borderType = cv::BORDER_DEFAULT);
void Sobel(cv::InputArray src, cv::OutputArray dst, int ddepth, int dx, int dy, int ksize = 3,
           double scale = 1, double delta = 0, int borderType = cv::BORDER_DEFAULT);
void Scharr(cv::InputArray src, cv::OutputArray dst, int ddepth, int dx, int dy, double scale = 1,
            double delta = 0, int borderType = cv::BORDER_DEFAULT);
void Laplacian(cv::InputArray src, cv::OutputArray dst, int ddepth, int ksize = 1, double scale = 1,
               double delta = 0, int borderType = cv::BORDER_DEFAULT);
void filter2D(cv::InputArray src, cv::OutputArray dst, int ddepth, cv::InputArray kernel,
              cv::Point anchor = cv::Point(-1, -1), double delta = 0,
              int borderType = cv::BORDER_DEFAULT);
void erode(cv::InputArray src, cv::OutputArray dst, cv::InputArray kernel,
           cv::Point anchor = cv::Point(-1, -1), int iterations = 1,
           int borderType = cv::BORDER_CONSTANT,
           const cv::Scalar& borderValue = cv::morphologyDefaultBorderValue());
void dilate(cv::InputArray src, cv::OutputArray dst, cv::InputArray kernel,
            cv::Point anchor = cv::Point(-1, -1), int iterations = 1,
            int borderType = cv::BORDER_CONSTANT,
            const cv::Scalar& borderValue = cv::morphologyDefaultBorderValue());
void bilateralFilter(cv::InputArray src, cv::OutputArray dst, int d, double sigmaColor,
                     double sigmaSpace, int borderType = cv::BORDER_DEFAULT);
void medianBlur(cv::InputArray src, cv::OutputArray dst, int ksize);

// Geometry

void resize(cv::InputArray src, cv::OutputArray dst, cv::Size dsize, double fx = 0, double fy = 0,
            int interpolation = cv::INTER_LINEAR);
void remap(cv::InputArray src, cv::OutputArray dst, cv::InputArray map1, cv::InputArray map2,
           int interpolation, int borderMode = cv::BORDER_CONSTANT,
           const cv::Scalar& borderValue = cv::Scalar());
void warpAffine(cv::InputArray src, cv::OutputArray dst, cv::InputArray M, cv::Size dsize,
                int flags = cv::INTER_LINEAR, int borderMode = cv::BORDER_CONSTANT,
                const cv::Scalar& borderValue = cv::Scalar());
void warpPerspective(cv::InputArray src, cv::OutputArray dst, cv::InputArray M, cv::Size dsize,
                     int flags = cv::INTER_LINEAR, int borderMode = cv::BORDER_CONSTANT,
                     const cv::Scalar& borderValue = cv::Scalar());
void pyrDown(cv::InputArray src, cv::OutputArray dst, const cv::Size& dstsize = cv::Size(),
             int borderType = cv::BORDER_DEFAULT);
void pyrUp(cv::InputArray src, cv::OutputArray dst, const cv::Size& dstsize = cv::Size(),
           int borderType = cv::BORDER_DEFAULT);
void copyMakeBorder(cv::InputArray src, cv::OutputArray dst, int top, int bottom, int left,
                    int right, int borderType, const cv::Scalar& value = cv::Scalar());

// Sums, tones and features

void integral(cv::InputArray src, cv::OutputArray sum, int sdepth = -1);
void integral(cv::InputArray src, cv::OutputArray sum, cv::OutputArray sqsum, int sdepth = -1,
              int sqdepth = -1);
void integral(cv::InputArray src, cv::OutputArray sum, cv::OutputArray sqsum,
              cv::OutputArray tilted, int sdepth = -1, int sqdepth = -1);
void equalizeHist(cv::InputArray src, cv::OutputArray dst);
cv::Ptr<cv::CLAHE> createCLAHE(double clipLimit = 40.0, cv::Size tileGridSize = cv::Size(8, 8));
void calcHist(cv::InputArrayOfArrays images, const std::vector<int>& channels, cv::InputArray mask,
              cv::OutputArray hist, const std::vector<int>& histSize,
              const std::vector<float>& ranges, bool accumulate = false);
double threshold(cv::InputArray src, cv::OutputArray dst, double thresh, double maxval, int type);
void adaptiveThreshold(cv::InputArray src, cv::OutputArray dst, double maxValue, int adaptiveMethod,
                       int thresholdType, int blockSize, double C);
void cvtColor(cv::InputArray src, cv::OutputArray dst, int code, int dstCn = 0);
void demosaicing(cv::InputArray src, cv::OutputArray dst, int code, int dstCn = 0);
cv::Moments moments(cv::InputArray array, bool binaryImage = false);
void Canny(cv::InputArray image, cv::OutputArray edges, double threshold1, double threshold2,
           int apertureSize = 3, bool L2gradient = false);
void goodFeaturesToTrack(cv::InputArray image, cv::OutputArray corners, int maxCorners,
                         double qualityLevel, double minDistance,
                         cv::InputArray mask = cv::noArray(), int blockSize = 3,
                         bool useHarrisDetector = false, double k = 0.04);
void cornerHarris(cv::InputArray src, cv::OutputArray dst, int blockSize, int ksize, double k,
                  int borderType = cv::BORDER_DEFAULT);
void cornerMinEigenVal(cv::InputArray src, cv::OutputArray dst, int blockSize, int ksize = 3,
                       int borderType = cv::BORDER_DEFAULT);
void matchTemplate(cv::InputArray image, cv::InputArray templ, cv::OutputArray result, int method,
                   cv::InputArray mask = cv::noArray());

/// Where a 2x2 block's chroma comes from: its top-left pixel, or its mean.
enum class Chroma { corner, average };

/// 8UC3 with even sides to NV12, in BT.601's limited range: 8UC1, one and a half times as high.
void bgrToNV12(cv::InputArray src, cv::OutputArray dst, Chroma chroma = Chroma::corner);

// Pipelines, each fused from a chain of OpenCV's calls. A planar image is 32FC1, with its red,
// green and blue planes one below the other. Resizing is linear.

enum class FrameFormat { bgr, nv12 };

/// Scales a frame to fit a square, centres it on grey 114, and gives planar RGB from 0 to 1. An
/// NV12 frame is 8UC1, with its chroma below its luma.
void letterbox(cv::InputArray src, cv::OutputArray dst, int side = 640,
               FrameFormat format = FrameFormat::bgr);

/// Resizes each rectangle of an 8UC3 BGR image, and gives (RGB - mean) / deviation. Each row of
/// `dst` holds the three planes of one crop, so that it is an NCHW batch.
void cropBatch(cv::InputArray src, cv::OutputArray dst, const std::vector<cv::Rect>& crops,
               cv::Size size, const cv::Scalar& mean, const cv::Scalar& deviation);

/// Colours are in the order blue, green, red.
struct CameraSettings {
  int black = 0;
  int white = 4095;  ///< the raw value that becomes 255, at a gain of 1
  cv::Vec3f gains = cv::Vec3f(1, 1, 1);
  cv::Matx33f colour_matrix = cv::Matx33f::eye();
  std::vector<unsigned char> gamma;  ///< 256 entries
};

/// From a 16UC1 RGGB mosaic, with even sides of 4 or more, to 8UC3 BGR.
void cameraPipe(cv::InputArray src, cv::OutputArray dst, const CameraSettings& settings);

/// Of a planar image's grey, from 3x3 sums of the products of unscaled 3x3 Sobel derivatives.
void harrisResponse(cv::InputArray src, cv::OutputArray dst, double k = 0.04);

/// Scales each plane by (2 grey - blurred) / grey, with a Gaussian of 7 taps. Grey must be above 0.
void unsharp(cv::InputArray src, cv::OutputArray dst, double sigma = 1.5);

/// Of an 8UC3 BGR image: grey, a 3x3 Gaussian, and Canny.
void edges(cv::InputArray src, cv::OutputArray dst, double threshold1 = 50,
           double threshold2 = 100);

// Which way a call went

enum class Path { native, opencv };

/// Of this thread's last call; `opencv` before its first.
Path last_path();

/// Why that call went to OpenCV; empty if it did not.
const std::string& last_reason();

/// While it lives, a call on this thread that would go to OpenCV throws NoKernel.
class NativeOnly {
 public:
  NativeOnly();
  NativeOnly(const NativeOnly&) = delete;
  NativeOnly& operator=(const NativeOnly&) = delete;
  ~NativeOnly();

 private:
  bool outer_;
};

/// Its `err` is the reason.
class NoKernel : public cv::Exception {
 public:
  explicit NoKernel(const std::string& reason);
};

// Set-up, all of it optional

/// Applies a file of `oclperf tune` to the calling thread's OpenCL context, in place of any earlier
/// one. Returns how many of its rows are for that device and driver. Throws cv::Exception if the
/// file cannot be read.
std::size_t load_tuning(const std::string& path);

/// Where built programs are kept, for the whole process; empty for nowhere. By default that is
/// $OCLPERF_CACHE_DIR, or else oclperf/kernels under $XDG_CACHE_HOME or ~/.cache.
void set_cache_folder(const std::string& path);

}  // namespace kernels
}  // namespace oclperf
