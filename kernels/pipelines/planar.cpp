// harrisResponse and unsharp.

#include "embedded/harris_response.hpp"
#include "embedded/unsharp.hpp"
#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct PlanarOptions {
  ImageOptions image;
  int rows;  ///< that a work-item walks down
  cv::Size plane;

  void define(Macros& macros) const {
    image.define(macros);
    macros("ROWS", rows)("RAGGED", plane.width % 4 != 0)("TALL", is_tall(plane.height));
  }
};

void insist_on_planar(cv::InputArray src) {
  if (src.empty() || src.type() != CV_32FC1 || src.rows() % 3 != 0)
    CV_Error(cv::Error::StsBadArg,
             "a planar image is 32FC1, with three planes one below the other");
}

/// Long walks read fewer halos, and short ones give a small image enough work-items.
template <class Argument>
void launch_planar(Call& call, const char* case_name, std::string_view source, const char* name,
                   int planes_out, const Argument& argument) {
  const cv::Size size(call.src.cols, call.src.rows / 3);
  call.identify(case_name, size, CV_32FC1, {});
  const cv::UMat out = call.output({size.width, planes_out * size.height}, CV_32FC1);
  // Harris's response keeps no pixels in registers, so its tile may be taller.
  const bool small = call.load(size) == Load::small;
  const bool tall = planes_out == 1 && !small && call.limits.local_memory_bytes >= 40 << 10 &&
                    !call.limits.is_cpu;
  const int long_walk = tall && call.load(size) == Load::medium ? 8 : 4;
  const int rows = call.tunable("rows", small ? 2 : long_walk, {1, 2, 4, 8});
  const cv::Size group = call.fitted({call.tunable("width", 32, {16, 32, 64}),
                                      call.tunable("height", tall ? 8 : 4, {2, 4, 8, 16})});
  call.launch(source, name,
              PlanarOptions{{call.src, out, cv::BORDER_REFLECT_101, group}, rows, size},
              {{divide_up(size.width, 4), divide_up(size.height, rows)}, group}, reads(call.src),
              writes(out), argument);
}

cv::Mat grey_of_planes(const cv::Mat& planar) {
  const int rows = planar.rows / 3;
  cv::Mat grey;
  cv::addWeighted(planar.rowRange(0, rows), 0.299, planar.rowRange(rows, 2 * rows), 0.587, 0, grey);
  cv::scaleAdd(planar.rowRange(2 * rows, 3 * rows), 0.114, grey, grey);
  return grey;
}

}  // namespace

void harrisResponse(cv::InputArray src, cv::OutputArray dst, double k) {
  insist_on_planar(src);
  const auto native = [&](Call& call) {
    launch_planar(call, "HarrisResponse", harris_response_source, "harris_response", 1,
                  static_cast<float>(k));
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    const cv::Mat grey = 12 * grey_of_planes(from.getMat());  // cornerHarris divides by that
    cv::Mat response;
    cv::cornerHarris(grey, response, 3, 3, k);
    response.copyTo(dst);
  });
}

void unsharp(cv::InputArray src, cv::OutputArray dst, double sigma) {
  insist_on_planar(src);
  const auto native = [&](Call& call) {
    const cv::Mat_<float> taps = cv::getGaussianKernel(7, sigma, CV_32F);
    launch_planar(call, "Unsharp", unsharp_source, "unsharp", 3,
                  std::array{taps(3), taps(2), taps(1), taps(0)});
  };
  dispatch(src, dst, native, [&](cv::InputArray from) {
    const cv::Mat grey = grey_of_planes(from.getMat());
    cv::Mat blurred;
    cv::GaussianBlur(grey, blurred, {7, 7}, sigma);
    const cv::Mat sharp = from.getMat().mul(cv::repeat(cv::Mat(2 * grey - blurred) / grey, 3, 1));
    sharp.copyTo(dst);
  });
}

}  // namespace oclperf::kernels
