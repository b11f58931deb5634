#include "harness/measure/evidence.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "harness/case/image_files.hpp"

namespace oclperf {
namespace {

/// Opaque bytes. Any other depth is stretched as `like` would be to fill them.
cv::Mat viewable(const cv::Mat& image, const cv::Mat& like) {
  Domain shown{0, 255};
  if (image.depth() != CV_8U) cv::minMaxIdx(like.reshape(1), &shown.low, &shown.high);
  const double gain = shown.high > shown.low ? 255 / (shown.high - shown.low) : 1;
  cv::Mat bytes;
  image.convertTo(bytes, CV_8U, gain, -gain * shown.low);
  if (bytes.channels() == 2)
    cv::merge(std::vector<cv::Mat>{bytes, cv::Mat::zeros(bytes.size(), CV_8U)}, bytes);
  if (bytes.channels() == 4) cv::cvtColor(bytes, bytes, cv::COLOR_BGRA2BGR);
  return bytes.channels() > 4 ? bytes.reshape(1) : bytes;
}

/// Black where the two are equal. Elsewhere from dark grey up to white, for the worst or a NaN.
cv::Mat difference_picture(const cv::Mat& actual, const cv::Mat& expected) {
  cv::Mat got;
  cv::Mat wanted;
  actual.convertTo(got, CV_64F);
  expected.convertTo(wanted, CV_64F);
  cv::Mat_<double> errors(actual.size(), 0.0);
  double worst = 0;
  for (std::size_t i = 0; i < got.total() * got.channels(); ++i) {
    const double a = got.ptr<double>()[i];
    const double e = wanted.ptr<double>()[i];
    const double error = a == e ? 0 : std::abs(a - e);
    double& pixel = errors.ptr<double>()[i / got.channels()];
    pixel = std::isnan(error) ? HUGE_VAL : std::max(pixel, error);
    if (std::isfinite(error)) worst = std::max(worst, error);
  }
  for (double& pixel : errors) pixel = pixel == 0 ? 0 : 64 + 191 * std::min(pixel / worst, 1.0);
  cv::Mat picture;
  errors.convertTo(picture, CV_8U);
  return picture;
}

}  // namespace

void write_evidence(const std::filesystem::path& folder, WorkloadData& data, Contents contents,
                    const HostBuffers& host) {
  std::filesystem::create_directories(folder);
  const auto write = [&](const std::string& name, const cv::Mat& image, const cv::Mat& like) {
    write_npy(folder / (name + ".npy"), image);
    write_png(folder / (name + ".png"), viewable(image, like));
  };
  const Layout layout = data.layout();
  const std::vector<cv::Mat> inputs = layout.views(data.inputs(contents));
  for (int number = 0; const std::size_t i : data.declaration().with_role(Role::input)) {
    const std::string& name = data.declaration().images[i].name;
    write(name.empty() ? fmt::format("input{}", number++) : name, inputs[i], inputs[i]);
  }
  const std::vector<cv::Mat> wanted = layout.views(data.expected(contents).buffers);
  const std::vector<cv::Mat> got = layout.views(host);
  for (int number = 0; const std::size_t i : data.declaration().with_role(Role::output)) {
    write(fmt::format("expected{}", number), wanted[i], wanted[i]);
    write(fmt::format("actual{}", number), got[i], wanted[i]);
    write_png(folder / fmt::format("difference{}.png", number++),
              difference_picture(got[i], wanted[i]));
  }
}

}  // namespace oclperf
