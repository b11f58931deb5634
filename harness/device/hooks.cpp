// The traced OpenCL entry points: each passes its call on, and tells watch.hpp what it did.

#include "harness/device/watch.hpp"

namespace watch = oclperf::watch;
using watch::next;

#define DECLARE_HOOK(name) extern "C" decltype(name) HOOK(name);
TRACED_CALLS(DECLARE_HOOK)

namespace {

template <class Enqueue>
cl_int command(const char* call, cl_command_queue queue, cl_kernel kernel, const char* name,
               cl_event* event, Enqueue enqueue) {
  return watch::Call(call).command(queue, kernel, name, event, std::ref(enqueue));
}

}  // namespace

cl_int HOOK(clBuildProgram)(cl_program program, cl_uint device_count, const cl_device_id* devices,
                            const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                            void* user_data) {
  const watch::Call call("clBuildProgram");
  const cl_int status =
      next().clBuildProgram(program, device_count, devices, options, notify, user_data);
  call.built(program, status);
  return status;
}

cl_mem HOOK(clCreateBuffer)(cl_context context, cl_mem_flags flags, size_t bytes, void* data,
                            cl_int* status_out) {
  const watch::Call call("clCreateBuffer");
  cl_int status = CL_SUCCESS;
  cl_mem buffer = next().clCreateBuffer(context, flags, bytes, data, &status);
  if (status_out != nullptr) *status_out = status;
  if (call.succeeded(status)) call.allocated(buffer, bytes, data != nullptr);
  return buffer;
}

cl_kernel HOOK(clCreateKernel)(cl_program program, const char* name, cl_int* status_out) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = next().clCreateKernel(program, name, &status);
  if (status_out != nullptr) *status_out = status;
  watch::kernel_created(name, status);
  return kernel;
}

cl_int HOOK(clSetKernelArg)(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  const cl_int status = next().clSetKernelArg(kernel, index, bytes, value);
  watch::argument_set(kernel, index, bytes, value, status);
  return status;
}

cl_int HOOK(clFinish)(cl_command_queue queue) {
  const watch::Call call("clFinish");
  const cl_int status = next().clFinish(queue);
  if (call.succeeded(status)) call.waited();
  return status;
}

cl_int HOOK(clEnqueueNDRangeKernel)(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return command("clEnqueueNDRangeKernel", queue, kernel, "", event, [&](cl_event* out) {
    return next().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                         wait_count, waits, out);
  });
}

cl_int HOOK(clEnqueueCopyBuffer)(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                                 size_t to_offset, size_t bytes, cl_uint wait_count,
                                 const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBuffer", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return next().clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, wait_count,
                                      waits, out);
  });
}

cl_int HOOK(clEnqueueCopyBufferRect)(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t* from_origin, const size_t* to_origin,
                                     const size_t* region, size_t from_step, size_t from_slice,
                                     size_t to_step, size_t to_slice, cl_uint wait_count,
                                     const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBufferRect", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return next().clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region,
                                          from_step, from_slice, to_step, to_slice, wait_count,
                                          waits, out);
  });
}

cl_int HOOK(clEnqueueCopyBufferToImage)(cl_command_queue queue, cl_mem from, cl_mem to,
                                        size_t from_offset, const size_t* to_origin,
                                        const size_t* region, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event) {
  return command("clEnqueueCopyBufferToImage", queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return next().clEnqueueCopyBufferToImage(queue, from, to, from_offset, to_origin, region,
                                             wait_count, waits, out);
  });
}

cl_int HOOK(clEnqueueFillBuffer)(cl_command_queue queue, cl_mem buffer, const void* pattern,
                                 size_t pattern_bytes, size_t offset, size_t bytes,
                                 cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return command("clEnqueueFillBuffer", queue, nullptr, "(fill)", event, [&](cl_event* out) {
    return next().clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, offset, bytes,
                                      wait_count, waits, out);
  });
}

cl_int HOOK(clEnqueueReadBuffer)(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                 size_t offset, size_t bytes, void* data, cl_uint wait_count,
                                 const cl_event* waits, cl_event* event) {
  const watch::Call call("clEnqueueReadBuffer");
  const cl_int status = next().clEnqueueReadBuffer(queue, buffer, blocking, offset, bytes, data,
                                                   wait_count, waits, event);
  if (call.succeeded(status)) call.fetched(buffer, bytes, blocking ? data : nullptr, blocking);
  return status;
}

cl_int HOOK(clEnqueueWriteBuffer)(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t bytes, const void* data, cl_uint wait_count,
                                  const cl_event* waits, cl_event* event) {
  const watch::Call call("clEnqueueWriteBuffer");
  const cl_int status = next().clEnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, data,
                                                    wait_count, waits, event);
  if (call.succeeded(status)) call.sent(buffer, bytes, data, blocking);
  return status;
}

cl_int HOOK(clEnqueueReadBufferRect)(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     const size_t* origin, const size_t* host_origin,
                                     const size_t* region, size_t step, size_t slice,
                                     size_t host_step, size_t host_slice, void* data,
                                     cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const watch::Call call("clEnqueueReadBufferRect");
  const cl_int status =
      next().clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, step,
                                     slice, host_step, host_slice, data, wait_count, waits, event);
  if (call.succeeded(status))
    call.fetched(buffer, region[0] * region[1] * region[2], nullptr, blocking);
  return status;
}

cl_int HOOK(clEnqueueWriteBufferRect)(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      const size_t* origin, const size_t* host_origin,
                                      const size_t* region, size_t step, size_t slice,
                                      size_t host_step, size_t host_slice, const void* data,
                                      cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const watch::Call call("clEnqueueWriteBufferRect");
  const cl_int status =
      next().clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, step,
                                      slice, host_step, host_slice, data, wait_count, waits, event);
  if (call.succeeded(status))
    call.sent(buffer, region[0] * region[1] * region[2], nullptr, blocking);
  return status;
}

void* HOOK(clEnqueueMapBuffer)(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               cl_map_flags flags, size_t offset, size_t bytes, cl_uint wait_count,
                               const cl_event* waits, cl_event* event, cl_int* status_out) {
  const watch::Call call("clEnqueueMapBuffer");
  cl_int status = CL_SUCCESS;
  void* data = next().clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, wait_count,
                                         waits, event, &status);
  if (status_out != nullptr) *status_out = status;
  if (call.succeeded(status)) call.mapped(buffer, flags, bytes, data, blocking);
  return data;
}

cl_int HOOK(clEnqueueUnmapMemObject)(cl_command_queue queue, cl_mem buffer, void* data,
                                     cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const watch::Call call("clEnqueueUnmapMemObject");
  call.unmapping(buffer, data);
  const cl_int status =
      next().clEnqueueUnmapMemObject(queue, buffer, data, wait_count, waits, event);
  std::ignore = call.succeeded(status);
  return status;
}
