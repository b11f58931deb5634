// The traced OpenCL entry points.
//
// The linker's --wrap sends this program's calls of clXxx to __wrap_clXxx (CMake reads the names
// from this file). OpenCV opens the loader with dlopen, out of reach of the linker and of
// LD_PRELOAD, but calls through exported pointers, which trace_opencv aims at the same functions.

#include <dlfcn.h>
#include <fmt/core.h>

#include "harness/device/busy_kernel.hpp"
#include "harness/device/cl.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/recorder.hpp"
#include "harness/device/trail.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names

#define TRACED_CALLS(X)         \
  X(clBuildProgram)             \
  X(clCreateBuffer)             \
  X(clCreateKernel)             \
  X(clEnqueueCopyBuffer)        \
  X(clEnqueueCopyBufferRect)    \
  X(clEnqueueCopyBufferToImage) \
  X(clEnqueueFillBuffer)        \
  X(clEnqueueMapBuffer)         \
  X(clEnqueueNDRangeKernel)     \
  X(clEnqueueReadBuffer)        \
  X(clEnqueueReadBufferRect)    \
  X(clEnqueueUnmapMemObject)    \
  X(clEnqueueWriteBuffer)       \
  X(clEnqueueWriteBufferRect)   \
  X(clFinish)                   \
  X(clSetKernelArg)

#define DECLARE(name) extern "C" decltype(name) __real_##name, __wrap_##name;
TRACED_CALLS(DECLARE)

using oclperf::InCall;
using oclperf::Recorder;

namespace {

/// Notes a failed call, and tells whether it succeeded.
bool succeeded(cl_int status, const char* call, cl_kernel kernel = nullptr) {
  if (status == CL_SUCCESS) return true;
  const std::string subject = kernel == nullptr ? "" : " for " + oclperf::kernel_name(kernel);
  Recorder::with_active([&](Recorder& recorder) {
    recorder.failed(
        fmt::format("{}{} failed with {}", call, subject, oclperf::describe_cl_status(status)));
  });
  return false;
}

/// Enqueues a launch (with `kernel`) or a copy or fill (with `name`), with an event if one is due.
template <class Enqueue>
cl_int command(const char* call, cl_command_queue queue, cl_kernel kernel, const char* name,
               cl_event* callers_event, Enqueue enqueue) {
  cl_event own_event = nullptr;
  cl_event* event = callers_event;
  bool timed_by_events = false;
  Recorder::with_active([&](const Recorder& recorder) {
    if ((recorder.wants_events() || recorder.is_side_queue(queue)) && event == nullptr)
      event = &own_event;
    timed_by_events = recorder.wants_events();
  });
  const InCall in_call(call);
  if (auto& last = oclperf::trail().kernel; kernel != nullptr) {
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, last.size() - 1, last.data(), nullptr);
  }
  const cl_int status =
      timed_by_events ? oclperf::KeepDeviceBusy::behind_it(queue, [&] { return enqueue(event); })
                      : enqueue(event);
  if (!succeeded(status, call, kernel)) return status;
  Recorder::with_active([&](Recorder& recorder) {
    cl_event timed = recorder.wants_events() ? *event : nullptr;
    kernel != nullptr ? recorder.launched(kernel, timed) : recorder.copied(name, timed);
    if (recorder.is_side_queue(queue) && event != nullptr)
      recorder.enqueued_aside(kernel != nullptr ? oclperf::kernel_name(kernel) : name, *event);
  });
  if (own_event != nullptr) clReleaseEvent(own_event);
  return status;
}

cl_int fetch(cl_int status, const char* call, cl_mem buffer, size_t bytes, const void* data) {
  if (succeeded(status, call)) {
    Recorder::with_active([&](Recorder& recorder) { recorder.fetched(buffer, bytes, data); });
  }
  return status;
}

cl_int send(cl_int status, const char* call, cl_mem buffer, size_t bytes, const void* data) {
  if (succeeded(status, call)) {
    Recorder::with_active([&](Recorder& recorder) { recorder.sent(buffer, bytes, data); });
  }
  return status;
}

std::string build_log(cl_program program) try {
  std::string log;
  for (const auto& entry : cl::Program(program, true).getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
    log += entry.second;
  }
  return oclperf::one_line(log.substr(0, 2000));
} catch (const cl::Error&) {
  return "no build log";
}

}  // namespace

cl_int __wrap_clBuildProgram(cl_program program, cl_uint device_count, const cl_device_id* devices,
                             const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                             void* user_data) {
  const InCall in_call("clBuildProgram");
  const cl_int status =
      __real_clBuildProgram(program, device_count, devices, options, notify, user_data);
  Recorder::with_active([&](Recorder& recorder) {
    recorder.built();
    if (status == CL_SUCCESS) return;
    recorder.failed(fmt::format("clBuildProgram failed with {}: {}",
                                oclperf::describe_cl_status(status), build_log(program)));
  });
  return status;
}

cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data,
                             cl_int* status_out) {
  const InCall in_call("clCreateBuffer");
  cl_int status = CL_SUCCESS;
  cl_mem buffer = __real_clCreateBuffer(context, flags, bytes, data, &status);
  if (status_out != nullptr) *status_out = status;
  if (data != nullptr) {
    send(status, "clCreateBuffer", buffer, bytes, nullptr);
  } else {
    succeeded(status, "clCreateBuffer");
  }
  return buffer;
}

cl_kernel __wrap_clCreateKernel(cl_program program, const char* name, cl_int* status_out) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = __real_clCreateKernel(program, name, &status);
  if (status_out != nullptr) *status_out = status;
  if (status != CL_SUCCESS) succeeded(status, fmt::format("clCreateKernel for {}", name).c_str());
  return kernel;
}

cl_int __wrap_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  const cl_int status = __real_clSetKernelArg(kernel, index, bytes, value);
  if (status != CL_SUCCESS)
    succeeded(status, fmt::format("clSetKernelArg of argument {}", index).c_str(), kernel);
  return status;
}

cl_int __wrap_clFinish(cl_command_queue queue) {
  const InCall in_call("clFinish");
  const cl_int status = __real_clFinish(queue);
  succeeded(status, "clFinish");
  return status;
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t* offset, const size_t* global,
                                     const size_t* local, cl_uint wait_count, const cl_event* waits,
                                     cl_event* event) {
  return command("clEnqueueNDRangeKernel", queue, kernel, "", event, [&](cl_event* out) {
    return __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                         wait_count, waits, out);
  });
}

cl_int __wrap_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t bytes,
                                  cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBuffer", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return __real_clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, wait_count,
                                      waits, out);
  });
}

cl_int __wrap_clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                                      const size_t* from_origin, const size_t* to_origin,
                                      const size_t* region, size_t from_step, size_t from_slice,
                                      size_t to_step, size_t to_slice, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBufferRect", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return __real_clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region,
                                          from_step, from_slice, to_step, to_slice, wait_count,
                                          waits, out);
  });
}

cl_int __wrap_clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to,
                                         size_t from_offset, const size_t* to_origin,
                                         const size_t* region, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBufferToImage", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return __real_clEnqueueCopyBufferToImage(queue, from, to, from_offset, to_origin, region,
                                             wait_count, waits, out);
  });
}

cl_int __wrap_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                                  size_t pattern_bytes, size_t offset, size_t bytes,
                                  cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return command("clEnqueueFillBuffer", queue, nullptr, "(fill)", event, [&](cl_event* out) {
    return __real_clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, offset, bytes,
                                      wait_count, waits, out);
  });
}

cl_int __wrap_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t bytes, void* data, cl_uint wait_count,
                                  const cl_event* waits, cl_event* event) {
  const InCall in_call("clEnqueueReadBuffer");
  const cl_int status = __real_clEnqueueReadBuffer(queue, buffer, blocking, offset, bytes, data,
                                                   wait_count, waits, event);
  return fetch(status, "clEnqueueReadBuffer", buffer, bytes, blocking == CL_TRUE ? data : nullptr);
}

cl_int __wrap_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                   size_t offset, size_t bytes, const void* data,
                                   cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const InCall in_call("clEnqueueWriteBuffer");
  const cl_int status = __real_clEnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, data,
                                                    wait_count, waits, event);
  return send(status, "clEnqueueWriteBuffer", buffer, bytes, data);
}

cl_int __wrap_clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      const size_t* origin, const size_t* host_origin,
                                      const size_t* region, size_t step, size_t slice,
                                      size_t host_step, size_t host_slice, void* data,
                                      cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const InCall in_call("clEnqueueReadBufferRect");
  return fetch(
      __real_clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, step,
                                     slice, host_step, host_slice, data, wait_count, waits, event),
      "clEnqueueReadBufferRect", buffer, region[0] * region[1] * region[2], nullptr);
}

cl_int __wrap_clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       const size_t* origin, const size_t* host_origin,
                                       const size_t* region, size_t step, size_t slice,
                                       size_t host_step, size_t host_slice, const void* data,
                                       cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const InCall in_call("clEnqueueWriteBufferRect");
  return send(
      __real_clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, step,
                                      slice, host_step, host_slice, data, wait_count, waits, event),
      "clEnqueueWriteBufferRect", buffer, region[0] * region[1] * region[2], nullptr);
}

void* __wrap_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                cl_map_flags flags, size_t offset, size_t bytes, cl_uint wait_count,
                                const cl_event* waits, cl_event* event, cl_int* status_out) {
  const InCall in_call("clEnqueueMapBuffer");
  cl_int status = CL_SUCCESS;
  void* data = __real_clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, wait_count,
                                         waits, event, &status);
  if (status_out != nullptr) *status_out = status;
  if (succeeded(status, "clEnqueueMapBuffer")) {
    Recorder::with_active([&](Recorder& recorder) {
      recorder.mapped(buffer, flags, bytes, data, blocking == CL_TRUE);
    });
  }
  return data;
}

cl_int __wrap_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* data,
                                      cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const InCall in_call("clEnqueueUnmapMemObject");
  Recorder::with_active([&](Recorder& recorder) { recorder.unmapping(buffer, data); });
  const cl_int status =
      __real_clEnqueueUnmapMemObject(queue, buffer, data, wait_count, waits, event);
  succeeded(status, "clEnqueueUnmapMemObject");
  return status;
}

void oclperf::trace_opencv() {
  const auto aim = [](const char* pointer_name, auto* hook) {
    auto* pointer = static_cast<decltype(hook)*>(dlsym(RTLD_DEFAULT, pointer_name));
    if (pointer == nullptr) throw DeviceError("this OpenCV was built without OpenCL");
    *pointer = hook;
  };
#define AIM(name) aim(#name "_pfn", __wrap_##name);
  TRACED_CALLS(AIM)
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
