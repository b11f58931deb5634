// What the traced entry points of hooks.cpp report. The harness implements it in watch.cpp, and the
// library that `oclperf trace` puts into other programs in tracer/watch.cpp.
#pragma once

#include <CL/cl_icd.h>

#include <cstdint>
#include <functional>

/// The entry points that both trace. CMake reads the names from here.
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

/// The name of an entry point's hook.
#ifdef OCLPERF_TRACER
#define HOOK(name) name
#else
#define HOOK(name) __wrap_##name
#endif

namespace oclperf::watch {

/// The functions to which the hooks pass their calls.
const cl_icd_dispatch& next();

/// One call of an entry point. All but `unmapping` are reported once it has returned, and all but
/// `built` only if it succeeded.
class Call {
 public:
  explicit Call(const char* name);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Makes a launch (with `kernel`), or a copy or fill (with `name`). `enqueue` is given the place
  /// for its event.
  cl_int command(cl_command_queue queue, cl_kernel kernel, const char* name,
                 cl_event* callers_event, const std::function<cl_int(cl_event*)>& enqueue) const;

  /// `data` is null if the bytes are not, or not yet, all there to be hashed.
  void fetched(cl_mem buffer, std::size_t bytes, const void* data, bool waited) const;
  void sent(cl_mem buffer, std::size_t bytes, const void* data, bool waited) const;
  void mapped(cl_mem buffer, cl_map_flags flags, std::size_t bytes, const void* data,
              bool waited) const;
  void unmapping(cl_mem buffer, const void* data) const;
  void allocated(cl_mem buffer, std::size_t bytes, bool from_host) const;
  void built(cl_program program, cl_int status) const;
  void waited() const;

  /// Notes a failure.
  [[nodiscard]] bool succeeded(cl_int status) const;

 private:
  const char* name_;
  [[maybe_unused]] std::int64_t start_ns_ = 0;
};

void kernel_created(const char* name, cl_int status);
void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value,
                  cl_int status);

}  // namespace oclperf::watch
