#include "kernels/common/call.hpp"

#include <algorithm>
#include <climits>
#include <opencv2/core/ocl.hpp>
#include <optional>

namespace oclperf::kernels {
namespace {

struct ThreadPath {
  Path last = Path::opencv;
  std::string reason;
  bool native_only = false;
};

thread_local ThreadPath this_thread;

constexpr int least_group = 16;

const char* why_not_on_device(cv::InputArray src, cv::OutputArray dst) {
  if (!src.isUMat() || !dst.isUMat()) return "an image is no UMat";
  if (src.empty() || src.dims() > 2) return "the source is empty, or is no image";
  return cv::ocl::useOpenCL() ? nullptr : "OpenCL is not in use";
}

/// Why it did not run; empty if it did.
std::string run_native(Call& call, const Launcher& native) {
  for (;;) {
    try {
      native(call);
      return {};
    } catch (const Declined& declined) {
      return declined.reason;
    } catch (const DriverError& error) {
      return error.what();
    } catch (const GroupTooLarge& refused) {
      call.limits.largest_group = std::min(call.limits.largest_group, refused.items) / 2;
      if (call.limits.largest_group < least_group)
        return "no work-group of our kernel fits the device";
    }
  }
}

}  // namespace

Path last_path() { return this_thread.last; }

const std::string& last_reason() { return this_thread.reason; }

NativeOnly::NativeOnly() : outer_(std::exchange(this_thread.native_only, true)) {}

NativeOnly::~NativeOnly() { this_thread.native_only = outer_; }

NoKernel::NoKernel(const std::string& reason)
    : cv::Exception(cv::Error::StsNotImplemented, reason, "", __FILE__, __LINE__) {}

cv::UMat apart_from(const cv::UMat& output, const cv::UMat& image) {
  if (image.u != output.u || image.empty()) return image;
  cv::Size whole;
  cv::Point origin;
  image.locateROI(whole, origin);
  cv::UMat parent = image;
  parent.adjustROI(origin.y, whole.height, origin.x, whole.width);
  const cv::UMat copy = parent.clone();
  return image.size() == whole ? copy : copy(cv::Rect(origin, image.size()));
}

Call::Call(cv::UMat source, cv::OutputArray destination)
    : destination_(destination), src(std::move(source)) {}

cv::UMat Call::output(cv::Size size, int type) {
  require(!size.empty(), "the output would be empty");
  require(cv::Size2d(size).area() * CV_ELEM_SIZE(type) <= INT_MAX,
          "our kernels address at most 2 GiB an image");
  destination_.create(size, type);
  cv::UMat dst = destination_.getUMat();
  src = apart_from(dst, src);
  return dst;
}

void Call::identify(const char* case_name, std::initializer_list<AxisValue> arguments) {
  identify(case_name, src.size(), src.type(), arguments);
}

void Call::identify(const char* case_name, cv::Size size, int type,
                    std::initializer_list<AxisValue> arguments) {
  table_ = device_->tuning();
  if (table_) tuned_ = table_->find(case_name, size, type, arguments);
}

int Call::tunable(const char* name, int usual, std::initializer_list<int> candidates) {
  if (ParameterTrial* trial = ParameterTrial::of_this_thread())
    return trial->value(name, usual, candidates);
  if (tuned_ == nullptr || !tuned_->contains(name)) return usual;
  return std::ranges::count(candidates, tuned_->at(name)) > 0 ? tuned_->at(name) : usual;
}

bool Call::is_tuned(std::initializer_list<const char*> names) const {
  const ParameterTrial* trial = ParameterTrial::of_this_thread();
  const ParameterValues* given = trial != nullptr ? &trial->values() : tuned_;
  return given != nullptr &&
         std::ranges::any_of(names, [&](const char* name) { return given->contains(name); });
}

bool Call::uses_ptx() {
  // cvt.pack needs compute capability 7.2.
  return limits.nvidia_generation >= 8 && tunable("ptx", 1, {0, 1}) == 1;
}

Load Call::load(cv::Size size) const {
  const double pixels_a_unit = cv::Size2d(size).area() / limits.compute_units;
  if (limits.is_cpu || pixels_a_unit >= 25000) return Load::large;
  return pixels_a_unit >= 5000 ? Load::medium : Load::small;
}

cv::Size Call::fitted(cv::Size group) const {
  while (group.area() > std::max(limits.largest_group, 1))
    (group.height > 1 ? group.height : group.width) /= 2;
  return group;
}

void dispatch(cv::InputArray src, cv::OutputArray dst, const Launcher& native,
              const Fallback& opencv) {
  std::optional<Call> call;
  const char* obstacle = why_not_on_device(src, dst);
  this_thread.last = Path::opencv;
  this_thread.reason =
      obstacle != nullptr ? obstacle : run_native(call.emplace(src.getUMat(), dst), native);
  if (this_thread.reason.empty()) {
    this_thread.last = Path::native;
    return;
  }
  if (this_thread.native_only || !opencv) throw NoKernel(this_thread.reason);
  // Several of OpenCV's own kernels are wrong in place.
  call ? opencv(apart_from(dst.getUMat(), call->src)) : opencv(src);
}

void dispatch(cv::InputArray src, const Launcher& native, const Fallback& opencv) {
  cv::UMat unused;
  dispatch(src, unused, native, opencv);
}

}  // namespace oclperf::kernels
