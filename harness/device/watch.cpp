// Feeds the Recorder from the traced entry points.
//
// The linker's --wrap sends this program's calls of clXxx to __wrap_clXxx. OpenCV opens the loader
// with dlopen, out of reach of the linker and of LD_PRELOAD, but calls through exported pointers,
// which trace_opencv aims at the same functions.

#include "harness/device/watch.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "harness/device/busy_kernel.hpp"
#include "harness/device/cl.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/recorder.hpp"
#include "harness/device/trail.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

#define DECLARE_BOTH(name) extern "C" decltype(name) __real_##name, __wrap_##name;
TRACED_CALLS(DECLARE_BOTH)

namespace oclperf::watch {
namespace {

void note_failure(cl_int status, const std::string& call, cl_kernel kernel = nullptr) {
  const std::string subject = kernel == nullptr ? "" : " for " + kernel_name(kernel);
  Recorder::with_active([&](Recorder& recorder) {
    recorder.failed(fmt::format("{}{} failed with {}", call, subject, describe_cl_status(status)));
  });
}

std::string build_log(cl_program program) try {
  std::string log;
  for (const auto& entry : cl::Program(program, true).getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
    log += entry.second;
  }
  return one_line(log.substr(0, 2000));
} catch (const cl::Error&) {
  return "no build log";
}

}  // namespace

const cl_icd_dispatch& next() {
  static const cl_icd_dispatch table = [] {
    cl_icd_dispatch real{};
#define TAKE_REAL(name) real.name = __real_##name;
    TRACED_CALLS(TAKE_REAL)
    return real;
  }();
  return table;
}

Call::Call(const char* name) : name_(name) { enter_call(name); }

Call::~Call() { leave_call(); }

bool Call::succeeded(cl_int status) const {
  if (status != CL_SUCCESS) note_failure(status, name_);
  return status == CL_SUCCESS;
}

cl_int Call::command(cl_command_queue queue, cl_kernel kernel, const char* name,
                     cl_event* callers_event,
                     const std::function<cl_int(cl_event*)>& enqueue) const {
  cl_event own_event = nullptr;
  cl_event* event = callers_event;
  bool timed_by_events = false;
  Recorder::with_active([&](const Recorder& recorder) {
    if ((recorder.wants_events() || recorder.is_side_queue(queue)) && event == nullptr)
      event = &own_event;
    timed_by_events = recorder.wants_events();
  });
  if (auto& last = trail().kernel; kernel != nullptr) {
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, last.size() - 1, last.data(), nullptr);
  }
  const cl_int status = timed_by_events
                            ? KeepDeviceBusy::behind_it(queue, [&] { return enqueue(event); })
                            : enqueue(event);
  if (status != CL_SUCCESS) {
    note_failure(status, name_, kernel);
    return status;
  }
  Recorder::with_active([&](Recorder& recorder) {
    cl_event timed = recorder.wants_events() ? *event : nullptr;
    kernel != nullptr ? recorder.launched(kernel, timed) : recorder.copied(name, timed);
    if (recorder.is_side_queue(queue) && event != nullptr)
      recorder.enqueued_aside(kernel != nullptr ? kernel_name(kernel) : name, *event);
  });
  if (own_event != nullptr) clReleaseEvent(own_event);
  return status;
}

void Call::fetched(cl_mem buffer, std::size_t bytes, const void* data, bool /*waited*/) const {
  Recorder::with_active([&](Recorder& recorder) { recorder.fetched(buffer, bytes, data); });
}

void Call::sent(cl_mem buffer, std::size_t bytes, const void* data, bool /*waited*/) const {
  Recorder::with_active([&](Recorder& recorder) { recorder.sent(buffer, bytes, data); });
}

void Call::mapped(cl_mem buffer, cl_map_flags flags, std::size_t bytes, const void* data,
                  bool waited) const {
  Recorder::with_active(
      [&](Recorder& recorder) { recorder.mapped(buffer, flags, bytes, data, waited); });
}

void Call::unmapping(cl_mem buffer, const void* data) const {
  Recorder::with_active([&](Recorder& recorder) { recorder.unmapping(buffer, data); });
}

void Call::allocated(cl_mem buffer, std::size_t bytes, bool from_host) const {
  if (from_host) sent(buffer, bytes, nullptr, false);
}

void Call::built(cl_program program, cl_int status) const {
  Recorder::with_active([&](Recorder& recorder) {
    recorder.built();
    if (status == CL_SUCCESS) return;
    recorder.failed(fmt::format("clBuildProgram failed with {}: {}", describe_cl_status(status),
                                build_log(program)));
  });
}

void Call::waited() const {}

void kernel_created(const char* name, cl_int status) {
  if (status != CL_SUCCESS) note_failure(status, fmt::format("clCreateKernel for {}", name));
}

void argument_set(cl_kernel kernel, cl_uint index, std::size_t /*bytes*/, const void* /*value*/,
                  cl_int status) {
  if (status != CL_SUCCESS)
    note_failure(status, fmt::format("clSetKernelArg of argument {}", index), kernel);
}

}  // namespace oclperf::watch

void oclperf::trace_opencv() {
  const auto aim = [](const char* pointer_name, auto* hook) {
    auto* pointer = static_cast<decltype(hook)*>(dlsym(RTLD_DEFAULT, pointer_name));
    if (pointer == nullptr) throw DeviceError("this OpenCV was built without OpenCL");
    *pointer = hook;
  };
#define AIM(name) aim(#name "_pfn", __wrap_##name);
  TRACED_CALLS(AIM)
}
