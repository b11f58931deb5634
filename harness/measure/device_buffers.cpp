#include "harness/measure/device_buffers.hpp"

#include <algorithm>

#include "harness/device/memory.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/support/stopwatch.hpp"

namespace oclperf {
namespace {

std::vector<cv::UMat> allocate_all(const Declaration& declaration,
                                   std::vector<GuardedImage>* guarded) {
  std::vector<cv::UMat> buffers;
  for (std::size_t i = 0; i < declaration.images.size(); ++i) {
    const Shape shape = Layout(declaration).buffer(i);
    const std::size_t slack = declaration.images[i].role == Role::input ? 64 : 0;
    buffers.push_back(guarded == nullptr
                          ? allocate_on_device(shape.size, shape.type)
                          : guarded->emplace_back(shape.size, shape.type, slack).image());
  }
  return buffers;
}

}  // namespace

DeviceBuffers::DeviceBuffers(const Context& context, WorkloadData& data, const Impl& impl)
    : context_(context),
      declaration_(data.declaration()),
      impl_(impl.call),
      inputs_(declaration_.inputs_of(impl)),
      buffers_(allocate_all(declaration_, impl.guarded ? &guarded_ : nullptr)),
      side_(declaration_, buffers_, data.assets()) {}

template <class Work>
Call DeviceBuffers::traced(Detail detail, Work work) {
  DeviceSide& side = side_.prepare();
  Call call;
  Recording recording(detail);
  try {
    const Stopwatch watch;
    work(side);
    context_.finish();
    call.time_ms = watch.elapsed_ms();
  } catch (...) {
    // The trace knows more than the exception: the kernel's name, the compiler's log.
    const std::string failure = recording.failure();
    if (failure.empty()) throw;
    throw RowFailure(Status::error, failure);
  }
  call.activity = recording.stop();
  if (!call.activity.failure.empty()) {
    throw RowFailure(Status::error, call.activity.failure + " (the call hid the failure)");
  }
  side_.require_same_memory();
  return call;
}

Call DeviceBuffers::call(Detail detail) {
  return traced(detail, [&](DeviceSide& side) { impl_(side); });
}

Call DeviceBuffers::call_with_transfers(HostBuffers& host) {
  return traced(Detail::counts, [&](DeviceSide& side) {
    for (const std::size_t i : inputs_) oclperf::upload(host[i], buffers_[i]);
    impl_(side);
    download(Role::output, host);
  });
}

Call DeviceBuffers::trace(const std::function<void()>& work) {
  return traced(Detail::counts, [&](DeviceSide&) { work(); });
}

void DeviceBuffers::upload(Role role, const HostBuffers& from) {
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (declaration_.images[i].role == role) oclperf::upload(from[i], buffers_[i]);
  }
}

void DeviceBuffers::download(Role role, HostBuffers& to) {
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (declaration_.images[i].role == role) oclperf::download(buffers_[i], to[i]);
  }
}

void DeviceBuffers::poison(const Outcome& expected, Poison which, HostBuffers& host) {
  for (const std::size_t i : declaration_.with_role(Role::output)) {
    if (declaration_.roi > 0) fill_with_guard(host[i]);
    const cv::Rect region = Layout(declaration_).region(i);
    cv::Mat view = host[i](region);
    fill_with_poison(expected.buffers[i](region), which, view);
  }
  upload(Role::output, host);
  // All ones is a NaN in every float format.
  for (const std::size_t i : declaration_.with_role(Role::temp)) fill_bytes(buffers_[i], 0xFF);
  context_.finish();
}

std::string DeviceBuffers::overruns() const {
  for (std::size_t i = 0; i < guarded_.size(); ++i) {
    if (const std::string damage = guarded_[i].damage(); !damage.empty())
      return Layout(declaration_).name(i) + ": " + damage;
  }
  return {};
}

bool DeviceBuffers::owns(const void* buffer) const {
  return std::ranges::any_of(buffers_,
                             [=](const cv::UMat& image) { return buffer_of(image) == buffer; });
}

}  // namespace oclperf
