#include "harness/measure/device_buffers.hpp"

#include <algorithm>
#include <oclperf/kernels.hpp>
#include <opencv2/core.hpp>

#include "harness/device/memory.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/hash.hpp"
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

/// A `native` row that the library would hand to OpenCV is skipped, and never timed as ours.
DeviceCall without_fallback(const Impl& impl) {
  return [call = impl.call, native = impl.name == "native"](DeviceSide& side) {
    std::optional<kernels::NativeOnly> guard;
    if (native) guard.emplace();
    try {
      call(side);
    } catch (const kernels::NoKernel& refusal) {
      throw Unsupported(refusal.err);
    }
  };
}

std::vector<cv::UMat> with_alias(std::vector<cv::UMat> buffers, std::optional<Alias> alias) {
  if (alias) buffers[alias->input] = buffers[alias->output];
  return buffers;
}

}  // namespace

DeviceBuffers::DeviceBuffers(const Context& context, WorkloadData& data, const Impl& impl)
    : context_(context),
      declaration_(data.declaration()),
      impl_(without_fallback(impl)),
      convert_in_(impl.convert_in),
      convert_out_(declaration_.after ? declaration_.after->on_device : impl.convert_out),
      conversions_(impl.conversions),
      inputs_(declaration_.inputs_of(impl)),
      buffers_(allocate_all(declaration_, impl.guarded ? &guarded_ : nullptr)),
      bound_(with_alias(buffers_, declaration_.in_place)),
      side_(declaration_, bound_, data.assets()) {}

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
  if (!call.activity.outlasting.empty()) {
    throw RowFailure(Status::inaccurate,
                     "work is hidden from the clock: " + call.activity.outlasting +
                         " was still due on another queue when the call had ended");
  }
  side_.require_same_memory();
  return call;
}

Call DeviceBuffers::trace(Detail detail, const DeviceCall& work) { return traced(detail, work); }

void DeviceBuffers::prepare() {
  if (std::exchange(prepared_, true)) return;
  if (const auto alias = declaration_.in_place)
    copy_on_device(buffers_[alias->input], buffers_[alias->output]);
  if (std::exchange(written_, false) && convert_in_) {
    convert_in_(side_.side());
    context_.finish();
  }
  run_before();
}

void DeviceBuffers::run_before() {
  if (!declaration_.before) return;
  declaration_.before->on_device(side_.prepare());
  context_.finish();
}

void DeviceBuffers::convert_out() {
  if (!std::exchange(called_, false) || !convert_out_) return;
  convert_out_(side_.side());
  context_.finish();
}

Call DeviceBuffers::call(Detail detail) {
  prepare();
  prepared_ = false;
  called_ = true;
  return traced(detail, [&](DeviceSide& side) { impl_(side); });
}

Call DeviceBuffers::call_with_transfers(HostBuffers& host) {
  const auto send_inputs = [&] {
    for (const std::size_t i : inputs_) oclperf::upload(host[i], bound_[i]);
  };
  prepared_ = false;
  if (!converts()) {
    run_before();
    return traced(Detail::counts, [&](DeviceSide& side) {
      send_inputs();
      impl_(side);
      download(Role::output, host);
    });
  }
  // The clock stops for the conversions.
  convert_out();
  const Stopwatch sending;
  send_inputs();
  const double upload_ms = sending.elapsed_ms();
  written_ = true;
  Call whole = call(Detail::counts);
  convert_out();
  const Stopwatch fetching;
  download(Role::output, host);
  whole.time_ms += upload_ms + fetching.elapsed_ms();
  return whole;
}

Call DeviceBuffers::call_mapped(HostBuffers* host) {
  prepare();
  prepared_ = false;
  return traced(Detail::counts, [&](DeviceSide& side) {
    for (const std::size_t i : inputs_) {
      with_mapping(bound_[i], cv::ACCESS_WRITE, [&](cv::Mat pixels) {
        if (host != nullptr) (*host)[i].copyTo(pixels);
      });
    }
    impl_(side);
    for (const std::size_t i : declaration_.with_role(Role::output)) {
      with_mapping(bound_[i], cv::ACCESS_READ, [&](const cv::Mat& pixels) {
        if (host != nullptr) pixels.copyTo((*host)[i]);
      });
    }
  });
}

Call DeviceBuffers::trace(const std::function<void()>& work) {
  return traced(Detail::counts, [&](DeviceSide&) { work(); });
}

void DeviceBuffers::upload(Role role, const HostBuffers& from) {
  convert_out();
  written_ = true;
  prepared_ = false;
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (declaration_.images[i].role == role) oclperf::upload(from[i], buffers_[i]);
  }
}

void DeviceBuffers::download(Role role, HostBuffers& to) {
  convert_out();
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

void DeviceBuffers::poison_half_of_temps(bool other_half) {
  HostBuffers temps = Layout(declaration_).allocate(Role::temp);
  download(Role::temp, temps);
  for (const std::size_t i : declaration_.with_role(Role::temp)) {
    const std::size_t bytes = temps[i].total() * temps[i].elemSize();
    cv::RNG random(hash_bytes(&i, sizeof i));
    for (std::size_t at = 0; at < bytes; at += 4) {
      if ((random(2) == 1) == other_half)
        std::fill_n(temps[i].data + at, std::min<std::size_t>(4, bytes - at), 0xFF);
    }
  }
  upload(Role::temp, temps);
}

std::string DeviceBuffers::overruns() const {
  for (std::size_t i = 0; i < guarded_.size(); ++i) {
    if (const std::string damage = guarded_[i].damage(); !damage.empty())
      return Layout(declaration_).name(i) + ": " + damage;
  }
  return {};
}

bool DeviceBuffers::owns(const void* buffer) const {
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (buffer_of(buffers_[i]) == buffer) return !declaration_.images[i].offered;
  }
  return false;
}

}  // namespace oclperf
